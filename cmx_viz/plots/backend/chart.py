"""What the line and bar charts share: their frame, a legend that covers nothing, and notes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from cmx_viz.core.base.types import Array
from cmx_viz.plots.backend.fonts import literal
from cmx_viz.plots.backend.legend import add_legend
from cmx_viz.plots.backend.paint import page_inks
from cmx_viz.plots.backend.placement import (
    context_scale,
    grow_downwards,
    keep_clear,
    new_axes,
    size_of,
)
from cmx_viz.views.drawing import lettering, theme

# From the bottom of the Axes to below its label, in units of the context's scale.
_UNDER_THE_AXIS = 38
_SIDE_FOR_FULL_TEXT = 190


class Chart:
    def __init__(
        self, ax: Axes | None, width: float = 270, height: float = 270, left: float = 54
    ) -> None:
        self.scale, self._is_own, self._left = context_scale(), ax is None, left
        if ax is None:
            margins = [margin * self.scale for margin in (left, _UNDER_THE_AXIS + 2, 16, 40)]
            ax = new_axes(width * self.scale, height * self.scale, margins)
        else:
            self.scale = min(self.scale, max(0.75, min(size_of(ax)) / _SIDE_FOR_FULL_TEXT))
        self.ax = ax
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
        colour = page_inks().get(colour, colour)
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
        (patch,) = self.ax.fill(*outline.T, color=colour, alpha=0.22, linewidth=0)
        self._note(patch, outline, label)

    def _note(self, artist: Artist, points: Array, label: str) -> None:
        self._drawn.append(points)
        if label:
            self._entries.append((artist, label))

    def finish(
        self, chosen: str | None, title: str, x_label: str, y_label: str, notes: Sequence[str]
    ) -> Axes:
        """``chosen`` is the user's title, which replaces ours."""
        ax, scale, title = self.ax, self.scale, title if chosen is None else str(chosen)
        font = literal(title, x_label, y_label, *(label for _, label in self._entries), *notes)
        self._make_room(0)
        width, _ = size_of(ax)
        small_print = lettering.wrap(" ".join(notes), width, 8 * scale)
        under = lettering.height(small_print, 8 * scale) + 3 if notes else 0
        self._make_room(under)
        legend = add_legend(
            ax, self._entries, self._drawn, 9 * scale, _UNDER_THE_AXIS * scale, font
        )
        self._make_room(under + legend)
        if self._is_own:
            grow_downwards(ax, under + legend)
        if notes:
            look: dict[str, Any] = font | {
                "xycoords": "axes fraction",
                "textcoords": "offset points",
                "va": "top",
            }
            offset = (0, -_UNDER_THE_AXIS * scale - legend)
            ax.annotate(small_print, (0, 0), offset, fontsize=8 * scale, **look)

        size = max(9 * scale, lettering.fitted(title, width, 11 * scale))
        ax.set_title(
            lettering.clipped(title, width, size, 2), fontsize=size, y=1, pad=5 * scale, **font
        )
        ax.tick_params(labelsize=9 * scale, length=3.5 * scale, pad=3.5 * scale)
        for axis, label, length in zip(
            (ax.xaxis, ax.yaxis), (x_label, y_label), size_of(ax), strict=True
        ):
            # An aside in brackets goes before the label gets too small.
            if lettering.fitted(label, 1.1 * length, 10 * scale) < 7.5 * scale:
                label = label.partition(" (")[0]
            axis.set_label_text(
                label, fontsize=lettering.fitted(label, 1.1 * length, 10 * scale), **font
            )
            axis.labelpad = 4 * scale
        return ax

    def _make_room(self, under: float) -> None:
        if not self._is_own:
            keep_clear(self.ax, self._left * self.scale, _UNDER_THE_AXIS * self.scale + under)


def series_style(at: int) -> dict[str, Any]:
    """A colour and a dash, so that colour is not the only cue."""
    return {
        "color": theme.SERIES[at % len(theme.SERIES)],
        "linestyle": theme.DASHES[(at + at // 10) % len(theme.DASHES)],
    }


def unit_axis(axis: Any, count: int = 5, as_percent: bool = False) -> None:
    ticks = np.linspace(0, 1, count)
    axis.set_ticks(ticks, [f"{tick:.0%}" if as_percent else f"{tick:.1f}" for tick in ticks])
