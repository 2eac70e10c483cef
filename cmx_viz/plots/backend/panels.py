"""The matplotlib side of an explorer: its still parts, and the whole view as a figure."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from cmx_viz.core.base.types import Array
from cmx_viz.plots.backend.paint import Painter, to_data
from cmx_viz.views.drawing.scene import Frame, Inset, Scene

PANEL_WIDTH = 340
DPI = 132


class Panels:
    """Two panels side by side in one figure, in the same points as their scenes."""

    def __init__(
        self, figure: Figure, height: float, draw_still: Callable[["Panels"], None]
    ) -> None:
        self.figure, self.height = figure, height
        figure.set(
            size_inches=(2 * PANEL_WIDTH / 72, height / 72), facecolor="white", layout_engine="none"
        )
        # Moving marks are placed by fixed geometry, which the user's theme must not shift.
        with matplotlib.style.context("default"):
            draw_still(self)

    @classmethod
    def off_screen(cls, height: float, draw_still: Callable[["Panels"], None]) -> "Panels":
        figure = Figure(dpi=DPI)
        canvas = FigureCanvasAgg(figure)
        panels = cls(figure, height, draw_still)
        with matplotlib.style.context("default"):
            canvas.draw()
        return panels

    def axes(self, panel: int, frame: Frame) -> Axes:
        """An Axes that lies exactly on a frame of one panel."""
        across, bottom = 2 * PANEL_WIDTH, self.height - frame.top - frame.height
        left = panel * PANEL_WIDTH + frame.left
        box = (
            left / across,
            bottom / self.height,
            frame.width / across,
            frame.height / self.height,
        )
        ax = self.figure.add_axes(box, xlim=frame.x_limits, ylim=frame.y_limits)
        ax.spines[["top", "right"]].set_visible(False)
        ax.tick_params(labelsize=8.5, length=2.5, pad=2)
        return ax

    def paint(self, scenes: Sequence[Scene]) -> list[Artist]:
        whole = Frame(0, 0, 2 * PANEL_WIDTH, self.height, (0, 2 * PANEL_WIDTH), (self.height, 0))
        ax = self.axes(0, whole)
        ax.set_axis_off()
        insets = [Inset(scene, at * PANEL_WIDTH, 0) for at, scene in enumerate(scenes)]
        with matplotlib.style.context("default"):
            return Painter(ax, to_data(whole), 1).paint(insets)

    def pixels(self, over: Sequence[Scene] = ()) -> Array:
        """What has been drawn off screen, with these scenes added but nothing drawn again."""
        canvas: Any = self.figure.canvas
        with matplotlib.style.context("default"):
            for artist in self.paint(over) if over else ():
                self.figure.draw_artist(artist)
        return np.asarray(canvas.buffer_rgba())[..., :3].copy()
