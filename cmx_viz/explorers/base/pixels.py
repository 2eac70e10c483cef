"""Any image as a small array of RGB bytes."""

import math
from os import PathLike
from typing import Any

import numpy as np

from cmx_viz.core.base.types import Array
from cmx_viz.core.inputs.columns.containers import is_a

_LONGEST_SIDE = 96


def thumbnail(image: Any) -> Array:
    """Shrink a file, a PIL image, or an array in any of the usual shapes.

    An array that is small already needs no Pillow.
    """
    if isinstance(image, str | PathLike):
        from PIL import Image

        with Image.open(image) as opened:
            return _shrunk(opened)
    if is_a(image, "PIL.Image", "Image"):
        return _shrunk(image)
    pixels = _as_rgb(_as_bytes(np.asarray(image)))
    if max(pixels.shape[:2]) <= _LONGEST_SIDE:
        return pixels

    from PIL import Image

    return _shrunk(Image.fromarray(pixels))


def _shrunk(image: Any) -> Array:
    small = image.convert("RGB")
    small.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return np.asarray(small)


def _as_rgb(pixels: Array) -> Array:
    return np.dstack([pixels, pixels, pixels]) if pixels.ndim == 2 else pixels[..., :3]


def _as_bytes(array: Array) -> Array:
    array = array.squeeze()
    if array.ndim == 1 and (side := math.isqrt(len(array))) ** 2 == len(array):
        array = array.reshape(side, side)
    if array.ndim == 3 and array.shape[-1] not in (3, 4):
        array = np.moveaxis(array, 0, -1)
    is_grey, is_colour = array.ndim == 2, array.ndim == 3 and array.shape[-1] in (3, 4)
    if array.dtype.kind not in "biuf" or not (is_grey or is_colour):
        raise ValueError(
            "images= takes one picture for each row: a file, a PIL image, or an array of height "
            f"by width, with or without colours. This one has the shape {array.shape}."
        )
    if is_colour and array.dtype == np.uint8:
        return array
    values = np.nan_to_num(array.astype(float))
    low, high = min(values.min(), 0), max(values.max(), 1 if is_colour else 1e-300)
    return np.asarray(255 * (values - low) / (high - low), np.uint8)
