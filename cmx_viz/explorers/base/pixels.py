"""Any image as a small array of RGB bytes."""

import math
from os import PathLike
from typing import Any

import numpy as np

from cmx_viz.core.base.types import Array

_LONGEST_SIDE = 96


def thumbnail(image: Any) -> Array:
    """Shrink a file, a PIL image, or an array in any of the usual shapes."""
    from PIL import Image

    if isinstance(image, str | PathLike):
        with Image.open(image) as opened:
            return thumbnail(opened)
    if not isinstance(image, Image.Image):
        image = Image.fromarray(_as_bytes(np.asarray(image)))
    small = image.convert("RGB")
    small.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return np.asarray(small)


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
