"""Pictures that show more than the digit. All are simulated."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from benchmarks.scenes import NO_SINGLE_DIGIT, ONE_DIGIT
from knn_core import InputError
from tests.digits.shapes import MOUSE
from tests.digits.test_pictures import saved, written


def answer(reader, picture):
    try:
        return reader.read(reader.digit_in(picture, "a.png"))
    except InputError as refusal:
        return refusal.code


def answers(reader, scene, digits):
    random = np.random.default_rng(2)
    return [answer(reader, scene([*map(np.array, MOUSE[digit])], random)) for digit in digits]


@pytest.mark.parametrize("kind", ONE_DIGIT)
def test_reads_most_scenes_and_refuses_the_rest(reader, kind):
    digits = [1, 2, 4, 7, 8]
    said = answers(reader, ONE_DIGIT[kind], digits)
    missed = [one for one, digit in zip(said, digits, strict=True) if one != digit]
    assert missed in ([], ["picture_several"], ["picture_cluttered"])


@pytest.mark.parametrize("kind", NO_SINGLE_DIGIT)
def test_refuses_a_scene_with_no_single_digit(reader, kind):
    assert all(isinstance(said, str) for said in answers(reader, NO_SINGLE_DIGIT[kind], [1, 3, 6]))


@pytest.mark.parametrize(
    ("name", "digit"), [("three_in_box", 3), ("seven_over_line", 7), ("three_fading_brush", 3)]
)
def test_reads_a_form_and_a_fading_brush(reader, name, digit):
    assert reader.read_image(Path(__file__).parent / "pictures" / f"{name}.png") == digit


@pytest.mark.parametrize(
    "frame",
    [(90, 88, 310, 312), (40, 40, 360, 360), (0, 0, 399, 399)],
    ids=["touching", "clear", "at the frame"],
)
def test_a_box_goes_and_straight_strokes_stay(reader, frame):
    boxed = [written(digit, pen=8) for digit in MOUSE]
    for picture in boxed:
        ImageDraw.Draw(picture).rectangle(frame, outline=0, width=3)
    assert [answer(reader, saved(picture)) for picture in boxed] == [*MOUSE]


@pytest.mark.parametrize("digit", MOUSE)
def test_a_stroke_from_rule_to_rule_stays(reader, digit):
    picture = written(digit, pen=8)
    foot = np.nonzero(np.asarray(picture.convert("L")) < 100)[0].max() - 1
    for row in range(foot % 115, 400, 115):
        ImageDraw.Draw(picture).line((0, row, 400, row), 0, 3)
    assert answer(reader, saved(picture)) == digit


@pytest.mark.parametrize("digit", MOUSE)
def test_a_shadow_across_the_digit_is_not_ink(reader, digit):
    picture = written(digit, pen=14).convert("L")
    shadow = Image.new("L", picture.size)
    ImageDraw.Draw(shadow).ellipse((180, 120, 520, 460), 120)
    picture.paste(0, mask=shadow.filter(ImageFilter.GaussianBlur(4)))
    assert answer(reader, saved(picture)) == digit


def test_two_digits_are_called_several(reader):
    twelve = written(2, (0.5, 0.35, 0.25))
    ImageDraw.Draw(twelve).line((150, 120, 150, 280), 0, 12)
    assert answer(reader, saved(twelve)) == "picture_several"
