"""What to show of each row behind a cell: its image, its text, or its other columns."""

import math
from os import PathLike
from typing import Any

import numpy as np
from PIL import Image

from cmx_viz.core.base.types import Array, Column
from cmx_viz.core.inputs.columns.containers import column_names, columns_of, is_a, unwrap
from cmx_viz.core.inputs.columns.frames import check_indexes, select
from cmx_viz.views.drawing import lettering, theme
from cmx_viz.views.drawing.scene import Box, Caption, Picture, Scene

WIDTH, HEIGHT = 320, 246
_THUMBNAIL = (96, 96)
_MOST_COLUMNS = 8


class Exhibits:
    def __init__(self, y_true: Column, images: Any, text: Column, data: Any, rows: int) -> None:
        sources = {"y_true": y_true, "images": images, "text": text}
        given = {
            role: select(source, data, role)
            for role, source in sources.items()
            if source is not None
        }
        for role, source in given.items():
            if len(source) != rows:
                raise ValueError(
                    f"{role} has {len(source):,} entries, but there are {rows:,} rows."
                )
        check_indexes(given)
        self._ids = (
            given["y_true"].index if is_a(given["y_true"], "pandas", "Series") else range(rows)
        )
        self._images = given.get("images")
        if is_a(self._images, "pandas", "Series", "DataFrame") or is_a(
            self._images, "polars", "DataFrame"
        ):
            self._images = np.asarray(self._images)
        self._columns: dict[Any, Any] = {}
        if "text" in given:
            self._columns = {None: unwrap(given["text"], "text")}
        elif images is None and data is not None:
            named = list(zip(column_names(data) or (), columns_of(data), strict=True))
            self._columns = {name: unwrap(column, "data") for name, column in named[:_MOST_COLUMNS]}
        self._across, self._down = (
            (4, 3) if images is not None else (1, 6) if self._columns else (4, 12)
        )

    @property
    def per_page(self) -> int:
        return self._across * self._down

    def scene(self, rows: Array) -> Scene:
        names = [f"Row {self._ids[row]}" for row in rows.tolist()]
        scene = Scene(WIDTH, HEIGHT, ", ".join(names))
        width, height = WIDTH / self._across, HEIGHT / self._down
        for at, (row, name) in enumerate(zip(rows.tolist(), names, strict=True)):
            x, y = at % self._across * width, at // self._across * height
            text = "; ".join(
                f"{'' if n is None else f'{n}: '}{c[row]}" for n, c in self._columns.items()
            )
            if self._images is not None:
                lines = [lettering.clipped(line, width - 4, 8) for line in (name, text) if line]
                side, pixels = height - 10 * len(lines) - 6, _pixels(self._images[row])
                tall, wide = side * np.array(pixels.shape[:2]) / max(pixels.shape[:2])
                scene.add(
                    Picture(x + (width - wide) / 2, y + (side - tall) / 2, wide, tall, pixels),
                    Caption(
                        x + width / 2,
                        y + side + 2 + 5 * len(lines),
                        "\n".join(lines),
                        8,
                        role="row id",
                    ),
                )
                continue
            middle = y + height / 2 - 1
            name = lettering.clipped(name, 62 if text else width - 10, 8.5, 2 if text else 1)
            scene.add(
                Box(x, y, width - 2, height - 2, theme.EMPTY, 3),
                Caption(x + 4, middle, name, 8.5, theme.SOFT_INK, align="left", role="row id"),
                Caption(x + 70, middle, lettering.clipped(text, width - 76, 9, 3), 9, align="left"),
            )
        return scene


def _pixels(image: Any) -> Array:
    """A small RGB picture from a file, a PIL image, or an array in any of the usual shapes."""
    if isinstance(image, str | PathLike):
        with Image.open(image) as opened:
            return _pixels(opened)
    if not isinstance(image, Image.Image):
        image = Image.fromarray(_as_bytes(np.asarray(image)))
    small = image.convert("RGB")
    small.thumbnail(_THUMBNAIL)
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
