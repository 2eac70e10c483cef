"""How much room an Axes has, and making more."""

from collections.abc import Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from cmx_viz.core.base.types import Array

_LARGEST_FIGURE = (1150, 900)
_TITLE_BELOW = 26
_ENGINE_GROWTH = 1.25


def context_scale() -> float:
    """1 by default, and more under seaborn's talk and poster contexts."""
    return float(mpl.rcParams["font.size"]) / 10


def size_of(ax: Axes) -> tuple[float, float]:
    """In points."""
    if not isinstance(ax, Axes):
        raise TypeError("ax= takes one matplotlib Axes. From plt.subplots(1, 2), pass axes[0].")
    width, height = ax.get_position(original=True).size * _figure_size(ax)
    return width, height


def expected_size(ax: Axes) -> tuple[float, float]:
    """A scene needs no margins, so a layout engine will hand most of them to its Axes."""
    width, height = size_of(ax)
    growth = 1 if ax.figure.get_layout_engine() is None else _ENGINE_GROWTH
    return width * growth, height * growth


def room(ax: Axes | None) -> tuple[float, float]:
    """The space to plan a scene for. A larger context asks for larger text and so less detail."""
    width, height = _LARGEST_FIGURE if ax is None else expected_size(ax)
    return width / context_scale() ** 0.5, height / context_scale() ** 0.5


def new_axes(width: float, height: float, margins: Sequence[float]) -> Axes:
    """A figure around an Axes of this size in points, with margins left, bottom, right and top."""
    import matplotlib.pyplot as plt

    left, bottom, right, top = margins
    across, down = left + width + right, bottom + height + top
    figure = plt.figure(figsize=(across / 72, down / 72))
    figure.subplots_adjust(left / across, bottom / down, 1 - right / across, 1 - top / down)
    return figure.add_subplot()


def grow_downwards(ax: Axes, points: float) -> None:
    """Add to the bottom of a figure of our own, and keep its Axes as it is."""
    figure, box = ax.figure, ax.get_position(original=True)
    assert isinstance(figure, mpl.figure.Figure)
    width, height = _figure_size(ax)
    figure.set_size_inches(width / 72, (height + points) / 72)
    bottom, top = ((y * height + points) / (height + points) for y in (box.y0, box.y1))
    figure.subplots_adjust(bottom=bottom, top=top)


def keep_clear(ax: Axes, left: float, below: float) -> None:
    """Shrink one of plain subplots until it has these margins, so that no note is cut off.

    An Axes that a layout engine places, or that the user placed, is left where it is.
    """
    if ax.figure.get_layout_engine() is not None or ax.get_subplotspec() is None:
        return
    box, size = ax.get_position(original=True), _figure_size(ax)
    others = [other.get_position(original=True) for other in ax.figure.axes]
    beside = [o.x1 for o in others if o.x1 <= box.x0 and o.y0 < box.y1 and box.y0 < o.y1]
    under = [
        o.y1 + _TITLE_BELOW / size[1]
        for o in others
        if o.y1 <= box.y0 and o.x0 < box.x1 and box.x0 < o.x1
    ]
    wanted = (max(beside, default=0), max(under, default=0)) + np.array([left, below]) / size
    corner = np.clip(wanted, box.p0, box.p0 + np.multiply(box.size, 0.65))
    if (corner != box.p0).any():
        ax.set_position(Bbox([corner, box.p1]))
        ax.set_in_layout(True)


def _figure_size(ax: Axes) -> Array:
    return np.multiply(ax.figure.bbox.size, 72 / ax.figure.dpi)
