"""What to show of each row behind a cell: its image, its text, or its other columns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from cmx_viz.core.base.types import Array, Column
from cmx_viz.core.inputs.columns.containers import column_names, columns_of, is_a, unwrap
from cmx_viz.core.inputs.columns.frames import check_indexes, select
from cmx_viz.explorers.base.pixels import thumbnail
from cmx_viz.views.drawing import lettering, theme
from cmx_viz.views.drawing.scene import Box, Caption, Graphic, Picture, Scene

WIDTH, HEIGHT = 320, 246
_MOST_COLUMNS = 8


@dataclass(frozen=True, eq=False)
class Exhibits:
    """Each row's id, its image if there are any, and its value in each column to show."""

    ids: Any
    images: Any
    columns: Mapping[Any, Any]
    """By name. A lone column of text has the name None."""

    @property
    def per_page(self) -> int:
        across, down = self._shape
        return across * down

    def scene(self, rows: Array) -> Scene:
        """Draw one page: the rows at these positions."""
        names = [f"Row {self.ids[row]}" for row in rows.tolist()]
        scene = Scene(WIDTH, HEIGHT, ", ".join(names))
        across, down = self._shape
        width, height = WIDTH / across, HEIGHT / down
        for at, (row, name) in enumerate(zip(rows.tolist(), names, strict=True)):
            line, place = divmod(at, across)
            tile = Box(place * width, line * height, width, height)
            if self.images is None:
                scene.add(*_text_tile(tile, name, self._text(row)))
            else:
                scene.add(*_image_tile(tile, name, self._text(row), thumbnail(self.images[row])))
        return scene

    @property
    def _shape(self) -> tuple[int, int]:
        """How many tiles a page has, across and down."""
        if self.images is not None:
            return 4, 3
        return (1, 6) if self.columns else (4, 12)

    def _text(self, row: int) -> str:
        return "; ".join(
            f"{column[row]}" if name is None else f"{name}: {column[row]}"
            for name, column in self.columns.items()
        )


def read_exhibits(y_true: Column, rows: int, *, images: Any, text: Column, data: Any) -> Exhibits:
    """Read what the user gave to show, once it is known to have an entry for each of the rows."""
    sources = {"y_true": y_true, "images": images, "text": text}
    given = {
        role: select(source, data, role) for role, source in sources.items() if source is not None
    }
    for role, source in given.items():
        if len(source) != rows:
            raise ValueError(f"{role} has {len(source):,} entries, but there are {rows:,} rows.")
    check_indexes(given)
    ids = given["y_true"].index if is_a(given["y_true"], "pandas", "Series") else range(rows)
    images = given.get("images")
    if is_a(images, "pandas", "Series", "DataFrame") or is_a(images, "polars", "DataFrame"):
        images = np.asarray(images)
    columns: dict[Any, Any] = {}
    if "text" in given:
        columns = {None: unwrap(given["text"], "text")}
    elif images is None and data is not None:
        named = list(zip(column_names(data) or (), columns_of(data), strict=True))
        columns = {name: unwrap(column, "data") for name, column in named[:_MOST_COLUMNS]}
    return Exhibits(ids, images, columns)


def _image_tile(tile: Box, name: str, text: str, pixels: Array) -> list[Graphic]:
    lines = [lettering.clipped(line, tile.width - 4, 8) for line in (name, text) if line]
    side = tile.height - 10 * len(lines) - 6
    tall, wide = side * np.array(pixels.shape[:2]) / max(pixels.shape[:2])
    middle, under = tile.x + tile.width / 2, tile.y + side + 2 + 5 * len(lines)
    return [
        Picture(middle - wide / 2, tile.y + (side - tall) / 2, wide, tall, pixels),
        Caption(middle, under, "\n".join(lines), 8, role="row id"),
    ]


def _text_tile(tile: Box, name: str, text: str) -> list[Graphic]:
    if text:
        name = lettering.clipped(name, 62, 8.5, lines=2)
    else:
        name = lettering.clipped(name, tile.width - 10, 8.5)
    text, middle = (
        lettering.clipped(text, tile.width - 76, 9, lines=3),
        tile.y + tile.height / 2 - 1,
    )
    return [
        Box(tile.x, tile.y, tile.width - 2, tile.height - 2, theme.EMPTY, radius=3),
        Caption(tile.x + 4, middle, name, 8.5, theme.SOFT_INK, align="left", role="row id"),
        Caption(tile.x + 70, middle, text, 9, align="left"),
    ]
