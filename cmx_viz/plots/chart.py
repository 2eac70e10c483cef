"""What the line and bar charts share: their frame, a legend that covers nothing, and notes."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import Bbox, ScaledTranslation

from cmx_viz.core.types import Array
from cmx_viz.plots.canvas import context_scale, new_axes, room, size_of
from cmx_viz.plots.fonts import literal
from cmx_viz.views import lettering, theme

_CORNERS: dict[Any, tuple[int, int]] = {
    "lower right": (1, 0),
    "lower left": (0, 0),
    "upper right": (1, 1),
    "upper left": (0, 1),
}
# From the bottom of the Axes to below its label, in units of the context's scale.
_UNDER_THE_AXIS = 42


class Chart:
    def __init__(
        self, ax: Axes | None, width: float = 270, height: float = 270, left: float = 54
    ) -> None:
        self.scale, self._is_own = context_scale(), ax is None
        room(ax)
        margins = [margin * self.scale for margin in (left, _UNDER_THE_AXIS + 2, 16, 40)]
        self.ax = new_axes(width * self.scale, height * self.scale, margins) if ax is None else ax
        self.ax.grid(False)
        self.ax.spines[["top", "right"]].set_visible(False)
        self._entries: list[tuple[Artist, str]] = []
        self._drawn: list[Array] = []

    def line(self, points: Array, label: str = "", **style: Any) -> Line2D:
        style = {"linewidth": 2 * self.scale, "scalex": False, "scaley": False} | style
        (line,) = self.ax.plot(*np.transpose(points), label=label or None, **style)
        self._note(line, points, label)
        return line

    def guide(self, points: Array, label: str = "") -> None:
        """A dotted line to compare with."""
        self.line(
            points, label, color=theme.RULE, linestyle=":", linewidth=1.3 * self.scale, zorder=1.5
        )

    def dot(self, x: Any, y: Any, colour: str, label: str = "") -> None:
        look = {"marker": "o", "markersize": 8 * self.scale, "markeredgecolor": theme.PAPER}
        self.line(
            np.array([[x, y]], float),
            label,
            color=colour,
            linestyle="none",
            clip_on=False,
            zorder=3,
            **look,
        )

    def band(self, outline: Array, colour: str, label: str = "") -> None:
        (patch,) = self.ax.fill(*outline.T, color=colour, alpha=0.18, linewidth=0)
        self._note(patch, outline, label)

    def _note(self, artist: Artist, points: Array, label: str) -> None:
        self._drawn.append(points)
        if label:
            self._entries.append((artist, label))

    def finish(self, title: str, x_label: str, y_label: str, notes: Sequence[str] = ()) -> Axes:
        ax, (width, height) = self.ax, size_of(self.ax)
        labels = [label for _, label in self._entries]
        font = literal(title, x_label, y_label, *labels, *notes)
        size = 11 * self.scale
        title_size = max(0.8 * size, lettering.fitted(title, width, size))
        ax.set_title(
            lettering.clipped(title, width, title_size, 2), fontsize=title_size, y=1, **font
        )
        ax.set_xlabel(
            x_label, fontsize=lettering.fitted(x_label, width * 1.1, 10 * self.scale), **font
        )
        ax.set_ylabel(
            y_label, fontsize=lettering.fitted(y_label, height * 1.1, 10 * self.scale), **font
        )
        ax.tick_params(labelsize=9 * self.scale)
        below = self._legend(width, height, font) if self._entries else 0
        if notes:
            size = 8 * self.scale
            text = lettering.wrap(" ".join(notes), width, size)
            offset = (0, -_UNDER_THE_AXIS * self.scale - below)
            ax.annotate(
                text,
                (0, 0),
                offset,
                "axes fraction",
                "offset points",
                va="top",
                fontsize=size,
                **font,
            )
            below += lettering.height(text, size) + 2
        if below:
            self._make_room_below(below)
        return ax

    def _legend(self, width: float, height: float, font: dict[str, Any]) -> float:
        """In a corner that is clear of every curve, or else under the Axes. Says how far under."""
        handles, size = [artist for artist, _ in self._entries], 9 * self.scale
        # A label may lose the middle of its name, never the figures after it.
        split = [label.rpartition(": ") for _, label in self._entries]
        name_room = max(
            width - 4 * size - max(lettering.width(f": {end}", size) for *_, end in split), 8 * size
        )
        names = lettering.distinct(
            [name or f"{at}" for at, (name, *_) in enumerate(split)], name_room, size, 3
        )
        labels = [
            f"{name}: {end}" if colon else end
            for name, (_, colon, end) in zip(names, split, strict=True)
        ]
        across = max(lettering.width(label, size) for label in labels) + 3.2 * size
        heights = [lettering.height(label, size) + 0.3 * size for label in labels]
        corner = self._free_corner((across + size) / width, (sum(heights) + size) / height)
        place: dict[str, Any] = {"loc": corner}
        below = 0.0
        if corner is None:
            columns = int(max(1, min(len(labels), (width + size) // across)))
            below = max(map(sum, np.array_split(heights, columns))) + size
            down = ScaledTranslation(
                0, -_UNDER_THE_AXIS * self.scale / 72, self.ax.figure.dpi_scale_trans
            )
            place = {"loc": "upper left", "ncols": columns, "borderaxespad": 0, "borderpad": 0}
            place |= {"bbox_to_anchor": (0, 0), "bbox_transform": self.ax.transAxes + down}
        spacing: dict[str, Any] = {
            "labelspacing": 0.3,
            "handlelength": 1.8,
            "handletextpad": 0.5,
            "columnspacing": 0.9,
        }
        # Placeholders first, because matplotlib drops a label that starts with an underscore.
        legend = self.ax.legend(
            handles, ["-"] * len(labels), fontsize=size, frameon=False, **spacing, **place
        )
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set(text=label, **font)
        return below

    def _free_corner(self, across: float, down: float) -> str | None:
        to_fraction = self.ax.transData + self.ax.transAxes.inverted()
        paths = [
            Path(to_fraction.transform(np.repeat(p, 2, axis=0) if len(p) == 1 else p))
            for p in self._drawn
            if len(p)
        ]
        # The slack is for markers, and for a layout engine that shrinks the Axes later.
        across, down = across * 1.05 + 0.03, down * 1.1 + 0.03
        for name, (right, top) in _CORNERS.items() if max(across, down) < 1 else ():
            box = Bbox.from_bounds(right * (1 - across), top * (1 - down), across, down)
            if not any(path.intersects_bbox(box, filled=False) for path in paths):
                return str(name)
        return None

    def _make_room_below(self, points: float) -> None:
        """Our own figure grows. A user's Axes shrinks, unless a layout engine sees to it."""
        figure, box = self.ax.figure, self.ax.get_position(original=True)
        if self._is_own and isinstance(figure, mpl.figure.Figure):
            width, height = figure.get_size_inches()
            extra = points / 72
            figure.set_size_inches(width, height + extra)
            bottom, top = ((y * height + extra) / (height + extra) for y in (box.y0, box.y1))
            figure.subplots_adjust(bottom=bottom, top=top)
        elif figure.get_layout_engine() is None:
            share = min(points / size_of(self.ax)[1], 0.6)
            self.ax.set_position(
                (box.x0, box.y0 + share * box.height, box.width, (1 - share) * box.height)
            )
            self.ax.set_in_layout(True)


def series_style(at: int) -> dict[str, Any]:
    """A colour and a dash, so that colour is not the only cue."""
    return {
        "color": theme.SERIES[at % len(theme.SERIES)],
        "linestyle": theme.DASHES[(at + at // 10) % len(theme.DASHES)],
    }


def unit_axis(axis: Any, count: int = 5, as_percent: bool = False) -> None:
    ticks = np.linspace(0, 1, count)
    axis.set_ticks(ticks, [f"{tick:.0%}" if as_percent else f"{tick:.1f}" for tick in ticks])
