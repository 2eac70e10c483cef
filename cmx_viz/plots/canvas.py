"""Putting a whole scene inside one Axes, which may be the user's."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Text

from cmx_viz.plots.fonts import literal
from cmx_viz.plots.paint import paint, text_style, to_data
from cmx_viz.views import lettering, theme
from cmx_viz.views.scene import Frame, Label, Scene

_LARGEST_FIGURE = (1150, 900)
_MOST_ENLARGED = 1.4
_TITLE_ROOM = 26
_AXIS_ROLES = ("row", "column", "rows", "columns")


def context_scale() -> float:
    """1 by default, and more under seaborn's talk and poster contexts."""
    return float(mpl.rcParams["font.size"]) / 10


def size_of(ax: Axes) -> tuple[float, float]:
    """In points."""
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    return box.width * 72 / ax.figure.dpi, box.height * 72 / ax.figure.dpi


def room(ax: Axes | None) -> tuple[float, float]:
    """The space to plan for, in a scene's points."""
    if ax is None:
        return _LARGEST_FIGURE[0] / context_scale() ** 0.5, _LARGEST_FIGURE[
            1
        ] / context_scale() ** 0.5
    if not isinstance(ax, Axes):
        raise TypeError("ax= takes one matplotlib Axes. From plt.subplots(1, 2), pass axes[0].")
    width, height = size_of(ax)
    return width / context_scale(), height / context_scale()


def new_axes(width: float, height: float, margins: Sequence[float]) -> Axes:
    """A figure around an Axes of this size in points, with margins left, bottom, right and top."""
    import matplotlib.pyplot as plt

    left, bottom, right, top = margins
    across, down = left + width + right, bottom + height + top
    figure = plt.figure(figsize=(across / 72, down / 72))
    figure.subplots_adjust(left / across, bottom / down, 1 - right / across, 1 - top / down)
    return figure.add_subplot()


def show_scene(
    scene: Scene, ax: Axes | None, title: str | None, frame: Frame | None = None
) -> Axes:
    """Everything stays inside the Axes' box, so it needs no layout engine and spills on nothing.

    With a frame, data coordinates are the frame's, and the names become real ticks.
    """
    scale = min(scene.scale_into(*room(ax)), 1 if ax is None else _MOST_ENLARGED) * context_scale()
    size = 12 * context_scale()
    title = lettering.clipped(title, scene.width * scale, size, 1 + (ax is None)) if title else ""
    if ax is None:
        top = max(_TITLE_ROOM * context_scale(), lettering.height(title, size) + 12)
        ax = new_axes(scene.width * scale, scene.height * scale, (3, 3, 3, top))
    placing = to_data(frame or Frame(0, 0, 1, 1, (0, 1), (1, 0)))
    (left, top), (right, bottom) = placing.transform([(0, 0), (scene.width, scene.height)])
    ax.set(xlim=(left, right), ylim=(bottom, top), facecolor=theme.PAPER)
    ax.set_aspect(abs((right - left) / (bottom - top)) * scene.height / scene.width)
    ax.spines[:].set_visible(False)
    ax.tick_params(which="both", length=0, pad=0, gridOn=False)
    on_axes = [m for m in scene.marks if frame and isinstance(m, Label) and m.role in _AXIS_ROLES]
    axis_ids = set(map(id, on_axes))
    artists = paint(ax, [mark for mark in scene.marks if id(mark) not in axis_ids], placing, scale)
    texts = [artist for artist in artists if isinstance(artist, Text)]
    ax.add_artist(_Refit(texts + _label_axes(ax, on_axes, placing, scale), scene.width * scale))
    # A fixed height spares matplotlib measuring every tick to find one.
    ax.set_title(title, y=1, fontsize=size, **literal(title))
    return ax


def _label_axes(ax: Axes, labels: list[Label], placing: Any, scale: float) -> list[Text]:
    if not labels:
        ax.set(xticks=[], yticks=[])
        return []
    texts: list[Text] = []
    font = literal(*(label.text for label in labels))
    ax.tick_params(labeltop=True, labelbottom=False, labelleft=True)
    for along, (axis, role, spine) in enumerate(
        [(ax.xaxis, "column", "top"), (ax.yaxis, "row", "left")]
    ):
        names = [label for label in labels if label.role == role]
        places = placing.transform([(name.x, name.y) for name in names])
        ax.spines[spine].set_position(("data", places[0, 1 - along]))
        axis.set_ticks(places[:, along].round(6))
        texts += axis.set_ticklabels(
            [name.text for name in names], **text_style(names[0], scale), **font
        )
        (title,) = (label for label in labels if label.role == f"{role}s")
        texts.append(axis.set_label_text(title.text, **text_style(title, scale), **font))
        x, y = placing.transform((title.x, title.y))
        axis.set_label_coords(x, y, ax.transData)
    return texts


class _Refit(Artist):
    """Shrinks the text with its Axes, when a layout engine or the user makes that smaller."""

    def __init__(self, texts: list[Text], planned_width: float) -> None:
        super().__init__()
        self.set_zorder(-1)
        self.set_in_layout(False)
        self._texts, self._planned_width, self._applied = texts, planned_width, 1.0

    def draw(self, renderer: Any) -> None:
        assert self.axes is not None
        wanted = min(1.0, self.axes.bbox.width / renderer.points_to_pixels(self._planned_width))
        if abs(wanted / self._applied - 1) > 0.005:
            for text in self._texts:
                text.set_fontsize(float(text.get_fontsize()) * wanted / self._applied)
            self._applied = wanted
