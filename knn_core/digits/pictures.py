"""Open a photo, a scan or a 32 × 32 text file."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from scipy import ndimage

from knn_core.datasets.digit_files import parse_bitmap
from knn_core.digits.cleanup import Greys
from knn_core.digits.drawing import Drawing, from_bitmap
from knn_core.digits.photo.find import find_digit
from knn_core.digits.photo.masks import SMALLEST_SIDE
from knn_core.errors import InputError

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF", "TIFF")
MAX_MEGABYTES = 25
MAX_MEGAPIXELS = 52
LARGEST_SIDE = 512  # larger pictures are shrunk to this


def from_file(data: bytes, name: str) -> Drawing:
    """The digit in a file's bytes. A name that ends in .txt means zeros and ones."""
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError("digit_upload_too_large", name=name, limit=MAX_MEGABYTES)
    if not is_text(name):
        return find_digit(open_picture(data, name), name)
    if (drawing := from_bitmap(parse_bitmap(data, name))) is None:
        raise InputError("picture_blank", name=name)
    return drawing


def is_text(name: str) -> bool:
    return name.lower().endswith(".txt")


def open_picture(data: bytes, name: str) -> Greys:
    """Brightness from 0 to 1, the right way up and at a workable size."""
    too_large = InputError("picture_too_many_pixels", name=name, limit=MAX_MEGAPIXELS)
    try:
        picture = Image.open(BytesIO(data), formats=FORMATS)
        if picture.width * picture.height <= MAX_MEGAPIXELS * 10**6:
            picture.draft("L", (LARGEST_SIDE, LARGEST_SIDE))  # a JPEG can be decoded small
            ImageOps.exif_transpose(picture, in_place=True)
            return brightness(picture)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise InputError("picture_unknown", name=name) from error
    except Exception as error:  # Pillow's decoders raise many kinds
        raise InputError("picture_damaged", name=name) from error
    raise too_large


def brightness(picture: Image.Image) -> Greys:
    if picture.mode.startswith(("I", "F")):  # a scanner's 16 bits, which "L" would clip
        levels = np.nan_to_num(resized(picture.convert("F")), posinf=0).clip(0)
        return levels / max(levels.max(), 1e-9)
    if not picture.has_transparency_data:
        return resized(picture.convert("L")) / np.float32(255)
    grey, opacity = np.moveaxis(resized(picture.convert("RGBA").convert("LA")) / 255, -1, 0)
    solid = opacity > opacity.max() / 2
    if not solid.any():
        return opacity
    # What is not transparent is either a sheet with writing on it, or the ink itself.
    is_sheet = solid[ndimage.find_objects(solid.astype(int))[0]].mean() > 0.7
    if is_sheet and np.ptp(grey[solid]) > 0.15:
        return np.where(solid, grey, np.median(grey[solid]))
    return 1 - opacity


def resized(picture: Image.Image) -> Greys:
    scale = np.clip(max(picture.size), SMALLEST_SIDE, LARGEST_SIDE) / max(picture.size)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    return np.asarray(picture.resize((width, height), reducing_gap=3), dtype=np.float32)
