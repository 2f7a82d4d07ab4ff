from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from scipy import ndimage
from sklearn.datasets import load_sample_image

from knn_core import InputError
from knn_core.datasets.digit_files import format_bitmap
from knn_core.digits.drawing import from_strokes
from knn_core.digits.pictures import from_file
from tests.digits.shapes import MOUSE, moved

RANDOM = np.random.default_rng(0)


def written(digit, place=(0.7, 0.15, 0.15), pen=12, side=400):
    """Black on white."""
    picture = Image.new("L", (side, side), 255)
    for stroke in moved(MOUSE[digit], *place):
        points = (np.array(stroke) * side).ravel().tolist()
        ImageDraw.Draw(picture).line(points, 0, pen, "curve")
    return picture


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def photographed(picture, light=1.0):
    grey = (70 + np.asarray(picture) * 0.45) * light + RANDOM.normal(0, 3, picture.size[::-1])
    return saved(Image.fromarray(grey.clip(0, 255).astype(np.uint8)), "JPEG")


def on_transparency(digit, colour):
    picture = Image.new("RGBA", (400, 400), colour)
    picture.putalpha(ImageOps.invert(written(digit)))
    return saved(picture)


def turned_by_exif(digit):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(written(digit).rotate(90), "JPEG", exif=exif)


def cropped_tight(picture):
    return saved(picture.crop(ImageOps.invert(picture).getbbox()))


def with_specks(digit):
    picture = written(digit, (0.5, 0.25, 0.25))
    for spot in (30, 40), (350, 60), (340, 370):
        ImageDraw.Draw(picture).circle(spot, 4, 0)
    return saved(picture)


def on_ruled_paper(digit):
    return photographed(written(digit), np.where(DOWN % 60 < 2, 0.82, 1))


DOWN, ACROSS = np.indices((400, 400))
WAYS = {
    "grey paper": lambda digit: photographed(written(digit)),
    "fading light": lambda digit: photographed(written(digit), 1 - ACROSS / 700),
    "hard shadow": lambda d: photographed(written(d), np.where(ACROSS + DOWN / 3 > 260, 0.55, 1)),
    "table edge": lambda digit: photographed(written(digit), np.where(ACROSS < 25, 0.2, 1)),
    "ruled paper": on_ruled_paper,
    "chalk": lambda digit: photographed(ImageOps.invert(written(digit))),
    "fine pen": lambda digit: photographed(written(digit, (0.3, 0.6, 0.1), pen=3, side=1200)),
    "black on transparency": lambda digit: on_transparency(digit, "black"),
    "white on transparency": lambda digit: on_transparency(digit, "white"),
    "opaque alpha": lambda digit: saved(written(digit).convert("RGBA")),
    "16 bits": lambda d: saved(Image.fromarray(np.asarray(written(d), np.uint16) * 200 + 5000)),
    "one bit": lambda digit: saved(written(digit).convert("1"), "TIFF"),
    "cmyk": lambda digit: saved(written(digit).convert("CMYK"), "JPEG"),
    "tiny": lambda digit: saved(written(digit, pen=24).resize((20, 20))),
    "exif": turned_by_exif,
    "cropped tight": lambda digit: cropped_tight(written(digit, pen=36)),
    "more ink than paper": lambda digit: cropped_tight(written(digit, pen=48)),
    "specks": with_specks,
}


@pytest.mark.parametrize("way", WAYS)
def test_reads_a_picture_however_it_was_made(reader, way):
    digits = [0, 2, 4, 5, 7]
    assert [reader.read(from_file(WAYS[way](digit), "a.png")) for digit in digits] == digits


def holes(picture):
    return ndimage.label(np.pad(~from_file(picture, "a.png").framed, 1, constant_values=1))[1] - 1


def test_a_small_blurred_loop_stays_open():
    nine = Image.new("L", (400, 400), 255)
    ImageDraw.Draw(nine).ellipse((150, 60, 250, 160), outline=0, width=34)
    ImageDraw.Draw(nine).line((233, 110, 220, 340), 0, 34)
    assert holes(saved(nine.filter(ImageFilter.GaussianBlur(10)).resize((28, 28)))) == 1


def test_a_broad_marker_stays_solid():
    assert [holes(photographed(written(digit, pen=60))) for digit in (1, 7, 0)] == [0, 0, 1]


def test_a_tight_crop_keeps_the_loose_roof_of_a_five(reader):
    five = Image.new("L", (400, 400), 255)
    for line in (170, 40, 330, 36), (130, 80, 120, 170, 240, 190, 260, 300, 110, 350):
        ImageDraw.Draw(five).line(line, 0, 14, "curve")
    drawing = from_file(cropped_tight(five), "a.png")
    assert ndimage.label(drawing.framed, np.ones((3, 3)))[1] == 2
    assert reader.read(drawing) == 5


@pytest.mark.parametrize("slant", [0, 25])
@pytest.mark.parametrize("shades", [(255, 0), (30, 240)])
def test_a_one_cropped_to_its_very_edges(reader, slant, shades):
    paper, pen = shades if slant else (255, shades[0] // 8)  # solid ink can only be dark
    one = Image.new("L", (20 + slant, 200), paper)
    ImageDraw.Draw(one).polygon([(slant, 0), (slant + 20, 0), (20, 200), (0, 200)], pen)
    assert reader.read(from_file(saved(one), "a.png")) == 1


def test_reads_real_photos_and_paintings(reader, public_data):
    paths = sorted((public_data / "images").glob("*/*"))
    assert len(paths) == 12
    assert [reader.read_image(path) for path in paths] == [int(path.name[0]) for path in paths]


def test_reads_a_text_file(reader, tmp_path):
    (tmp_path / "a.TXT").write_text(format_bitmap(from_strokes(MOUSE[6]).raw))
    assert reader.read_image(tmp_path / "a.TXT") == 6


NOISE = Image.fromarray(RANDOM.integers(0, 256, (200, 200), dtype=np.uint8))
REFUSED = {
    "white.png": (lambda: saved(Image.new("L", (99, 99), 255)), "picture_blank"),
    "paper.jpg": (
        lambda: photographed(Image.new("L", (400, 400), 255), 1 - ACROSS / 700),
        "picture_blank",
    ),
    "clear.png": (lambda: saved(Image.new("RGBA", (99, 99))), "picture_blank"),
    "pixel.png": (lambda: saved(Image.new("L", (1, 1))), "picture_blank"),
    "zeros.txt": (lambda: (b"0" * 32 + b"\n") * 32, "picture_blank"),
    "noise.png": (lambda: saved(NOISE), "picture_cluttered"),
    "view.png": (
        lambda: saved(Image.fromarray(load_sample_image("china.jpg"))),
        "picture_cluttered",
    ),
    "empty.png": (lambda: b"", "picture_unknown"),
    "paper.pdf": (lambda: b"%PDF-1.4", "picture_unknown"),
    "cut.png": (lambda: saved(NOISE)[:9000], "picture_damaged"),
    "wide.png": (lambda: saved(Image.new("1", (9000, 6000))), "picture_too_many_pixels"),
    "heavy.jpg": (lambda: bytes(26 * 2**20), "digit_upload_too_large"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(reader, tmp_path, name):
    content, code = REFUSED[name]
    (tmp_path / name).write_bytes(content())
    with pytest.raises(InputError) as refusal:
        reader.read_image(tmp_path / name)
    assert refusal.value.code == code
    assert name in refusal.value.translate("zh")


def test_a_missing_file_is_named(reader, tmp_path):
    with pytest.raises(InputError, match="seven"):
        reader.read_image(tmp_path / "seven.jpg")


@pytest.mark.filterwarnings("ignore:::PIL")
@given(st.sampled_from(["PNG", "JPEG", "GIF", "BMP"]), st.integers(0, 600), st.binary(max_size=4))
def test_a_damaged_picture_is_read_or_refused(kind, place, damage):
    data = saved(written(2).resize((40, 40)), kind)
    try:
        assert from_file(data[:place] + damage + data[place + 2 :], "a").framed.any()
    except InputError as error:
        assert error.code.startswith("picture_")


@given(st.integers(1, 40), st.integers(1, 700), st.integers(0, 99), st.floats(0, 1))
def test_any_pixels_are_read_or_refused(height, width, seed, share):
    ink = np.random.default_rng(seed).random((height, width)) < share**4
    try:
        assert from_file(saved(Image.fromarray(ink)), "a").framed.any()
    except InputError as error:
        assert error.code in ("picture_blank", "picture_cluttered", "picture_several")


def test_a_coarse_scan_keeps_its_bolder_strokes(reader):
    scans = [written(digit).resize((16, 16), Image.Resampling.BOX) for digit in range(10)]
    assert [reader.read(from_file(saved(scan), "a.png")) for scan in scans] == [*range(10)]
