"""Simulated photos and screenshots of handwriting, each made from a seeded generator."""

from collections.abc import Callable
from io import BytesIO

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

from knn_core.arrays import Bytes, Floats

Writing = list[Floats] | Bytes  # a pen's strokes, or a scan that is dark on white
Colour = tuple[int, ...]

SIDE = 720
PENS = [(25, 25, 30), (35, 55, 160), (120, 120, 125)]  # black, blue ballpoint, pencil
DESKS = [
    (150, 105, 65),
    (95, 60, 35),
    (35, 35, 40),
    (200, 170, 125),
    (70, 110, 90),
    (190, 190, 195),
]
RULES = [(150, 180, 220), (140, 190, 150), (225, 140, 140), (130, 130, 130)]


def ink(writing: Writing, size: int, random: Generator) -> Image.Image:
    """How much ink covers each pixel. The writing's long side is about `size`."""
    if isinstance(writing, np.ndarray):
        scan = Image.fromarray(((235 - writing.astype(float)) * 1.3).clip(0, 255).astype(np.uint8))
        scan = scan.crop(scan.point(lambda level: level > 40).getbbox())
        width, height = (round(side * size / max(scan.size)) for side in scan.size)
        return scan.resize((width, height), Image.Resampling.BICUBIC)
    points = np.vstack(writing)
    pen = round(2 * max(2.2, size * random.uniform(0.015, 0.08)))
    scale = 2 * size / np.ptp(points, axis=0).max()
    width, height = (np.ptp(points, axis=0) * scale).astype(int) + 2 * pen
    cover = Image.new("L", (width, height))
    for stroke in writing:
        path = (stroke - points.min(axis=0)) * scale + pen
        ImageDraw.Draw(cover).line(path.ravel().tolist() * (1 + (len(path) < 2)), 255, pen, "curve")
    return cover.reduce(2)


def write(page: Image.Image, cover: Image.Image, colour: Colour, x: float, y: float) -> None:
    page.paste(colour, (round(x - cover.width / 2), round(y - cover.height / 2)), cover)


def pick(colours: list[Colour], random: Generator) -> Colour:
    return colours[random.integers(len(colours))]


def page(writings: list[Writing], random: Generator, printed: str = "") -> Image.Image:
    """Paper with the writings in a row. `printed` is ruled, squared, box, line, text or nothing."""
    paper = Image.new("RGB", (SIDE, SIDE), tuple(random.integers(232, 250, 3)))
    draw = ImageDraw.Draw(paper)
    size = int(random.uniform(90, 300) / max(1, len(writings)) ** 0.7)
    x, y = SIDE / 2 + random.uniform(-50, 50, 2)
    covers = [ink(writing, size, random) for writing in writings]
    thick, black = int(random.integers(2, 6)), (int(random.integers(20, 110)),) * 3
    if printed in ("ruled", "squared"):
        colour, gap = pick(RULES, random), int(random.integers(35, 120))
        for place in range(random.integers(gap), SIDE, gap):
            draw.line((0, place, SIDE, place), colour, 2)
            if printed == "squared":
                draw.line((place, 0, place, SIDE), colour, 2)
    elif printed == "box":  # the digit touches or crosses about one box in three
        half = size * random.uniform(0.55, 0.9, 2)
        centre = (x, y) + size * random.uniform(-0.17, 0.17, 2)
        draw.rectangle([*(centre - half), *(centre + half)], outline=black, width=thick)
    elif printed == "line":
        half, low = size * random.uniform(0.6, 1.3), y + size * random.uniform(0.42, 0.75)
        draw.line((x - half, low, x + half, low), black, thick)
    elif printed == "text":
        font = ImageFont.load_default(random.integers(16, 48))
        rows = ("".join(random.choice(list("etaoin shrdlu "), 60)) for _ in range(30))
        draw.multiline_text((40, 40), "\n".join(rows), black, font, spacing=12)
    pen, space = pick(PENS, random), size * random.uniform(0.1, 0.6)
    x -= (sum(cover.width + space for cover in covers) - space) / 2
    for cover in covers:
        write(paper, cover, pen, x + cover.width / 2, y)
        x += cover.width + space
    return paper


def clouds(random: Generator, rows: int, columns: int) -> Floats:
    noise = Image.fromarray(random.normal(size=(rows, columns)).astype(np.float32))
    return np.asarray(noise.resize((SIDE, SIDE), Image.Resampling.BICUBIC))


def desk(random: Generator) -> Image.Image:
    """Plain, wood, a checked cloth or stone, and often a pen lying on it."""
    checks = np.indices((SIDE, SIDE)) // random.integers(15, 70) % 2
    patterns = [
        0 * checks[0],
        clouds(random, 120, 5),
        checks.sum(0) * 2 - 2,
        clouds(random, 70, 70),
    ]
    shade = 1 + random.uniform(0.05, 0.16) * patterns[random.integers(4)]
    top = Image.fromarray((shade[..., None] * pick(DESKS, random)).clip(0, 255).astype(np.uint8))
    if random.random() < 0.4:
        x, y = random.uniform(20, 120), random.uniform(50, 300)
        ImageDraw.Draw(top).line((x, y, x + random.uniform(-40, 40), y + 330), (20, 30, 70), 16)
    return top


def photo(paper: Image.Image, random: Generator, scale: float, shadow: bool = False) -> bytes:
    """The paper on a desk, tilted, in perspective and unevenly lit. Over 1, it fills the frame."""
    turn = np.radians(random.uniform(-14, 14))
    cos, sin = np.cos(turn) / scale, np.sin(turn) / scale
    lean = random.uniform(-1, 1, 2) * 0.12 / SIDE
    centred = np.array([[cos, -sin, 0], [sin, cos, 0], [*lean, 1]])
    x, y = SIDE / 2 + random.uniform(-70, 70, 2)
    to_paper = np.array([[1, 0, SIDE / 2], [0, 1, SIDE / 2], [0, 0, 1]])
    matrix = to_paper @ centred @ np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]])
    numbers = (matrix / matrix[2, 2]).ravel()[:8].tolist()
    laid = paper.convert("RGBA").transform(
        paper.size, Image.Transform.PERSPECTIVE, numbers, Image.Resampling.BILINEAR
    )
    scene = desk(random)
    scene.paste(laid, mask=laid)
    light = random.uniform(0.65, 1) * (1 + 0.06 * clouds(random, 2, 2))
    if shadow:
        edge = clouds(random, 3, 3)
        lit = ndimage.uniform_filter(1.0 * (edge > np.median(edge)), random.integers(5, 80))
        light = light * (1 - random.uniform(0.2, 0.5) * (1 - lit))
    grain = 3 * random.standard_normal((SIDE, SIDE, 1), dtype=np.float32)
    pixels = (np.asarray(scene) * light[..., None] + grain).clip(0, 255).astype(np.uint8)
    return saved(Image.fromarray(pixels[:, 60:-60]), "JPEG")


def screenshot(writing: Writing, random: Generator, soft: bool = False) -> bytes:
    """A paint program's window, light or dark, with a title bar and a toolbar."""
    dark_window, dark_canvas = random.random(2) < (0.6, 0.4)
    chrome, text = ((45,) * 3, (225,) * 3) if dark_window else ((225,) * 3, (30,) * 3)
    window = Image.new("RGB", (SIDE, 540), chrome)
    draw = ImageDraw.Draw(window)
    draw.rectangle((0, 0, SIDE, 28), pick([chrome, (0, 90, 180)], random))
    draw.text((10, 6), "Untitled - Paint    File  Edit  View", text, ImageFont.load_default(14))
    for left in range(10, random.integers(200, 700), 36):
        draw.rectangle((left, 40, left + 24, 64), tuple(random.integers(0, 256, 3)), text)
    left, top = random.integers(0, 150), random.integers(75, 120)
    draw.rectangle((left, top, SIDE - left, 520), (24,) * 3 if dark_canvas else (255,) * 3)
    size = int(random.integers(70, 280))
    cover = ink(writing, size, random)
    if soft:  # blurred, and fading from top to bottom
        blurred = ndimage.gaussian_filter(np.pad(np.asarray(cover, float), 15), size / 45)
        fade = np.linspace(1, random.uniform(0.3, 0.7), len(blurred))[:, None]
        cover = Image.fromarray((255 * blurred / blurred.max() * fade).astype(np.uint8))
    x, y = random.uniform(-40, 40, 2) + np.array([SIDE / 2, 320])
    write(window, cover, (240,) * 3 if dark_canvas else pick(PENS, random), x, y)
    return saved(window, "BMP")


def thing(random: Generator) -> Image.Image:
    """Paper with a blot, a scribble or a face on it."""
    paper, kind = page([], random), random.integers(3)
    draw = ImageDraw.Draw(paper)
    if kind == 0:
        draw.ellipse((250, 250, *random.integers(380, 480, 2)), PENS[0])
    elif kind == 1:
        draw.line(random.uniform(200, 520, 40).tolist(), PENS[1], 5)
    else:
        for centre, radius in ((360, 360), 150), ((305, 315), 20), ((415, 315), 20):
            draw.circle(centre, radius, outline=PENS[0], width=7)
        draw.arc((270, 280, 450, 450), 20, 160, PENS[0], 7)
    return paper


def saved(picture: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    picture.save(file, kind)
    return file.getvalue()


def anywhere(paper: Image.Image, random: Generator) -> bytes:
    return photo(paper, random, random.uniform(0.55, 1.4))


Scene = Callable[[Writing, Generator], bytes]

ONE_DIGIT: dict[str, Scene] = {
    "On a desk": lambda one, r: photo(page([one], r), r, r.uniform(0.4, 0.7)),
    "Cut by the frame": lambda one, r: photo(page([one], r), r, r.uniform(0.8, 1.1)),
    "In a shadow": lambda one, r: photo(page([one], r), r, r.uniform(0.55, 1.4), shadow=True),
    "Ruled paper": lambda one, r: anywhere(page([one], r, "ruled"), r),
    "Squared paper": lambda one, r: anywhere(page([one], r, "squared"), r),
    "In a box": lambda one, r: anywhere(page([one], r, "box"), r),
    "Over a line": lambda one, r: anywhere(page([one], r, "line"), r),
    "In a window": screenshot,
    "Soft brush": lambda one, r: screenshot(one, r, soft=True),
}
NO_SINGLE_DIGIT: dict[str, Scene] = {
    "Blank paper": lambda _, r: anywhere(page([], r, r.choice(["", "ruled", "squared", "box"])), r),
    "Several digits": lambda one, r: anywhere(page([one] * r.integers(2, 5), r), r),
    "A page of text": lambda _, r: anywhere(page([], r, "text"), r),
    "A blot, scribble or face": lambda _, r: anywhere(thing(r), r),
}
