"""The base of the explorers: a state, stock controls for it, and a pure function to markup."""

import base64
from collections.abc import Mapping, Sequence
from functools import partial
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, overload

import ipywidgets
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from cmx_viz.core.base.messages import suggestion
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.html.markup import render
from cmx_viz.html.svg import as_svg, encode_png, png_url
from cmx_viz.plots.backend.panels import PANEL_WIDTH, Panels
from cmx_viz.views.drawing.scene import Scene
from cmx_viz.widgets.controls import Control
from cmx_viz.widgets.live import Live

State: TypeAlias = Mapping[str, Any]
T = TypeVar("T")


class Setting(Generic[T]):
    """One entry of an explorer's state, as an attribute to read and to set."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, explorer: None, owner: type) -> Self: ...
    @overload
    def __get__(self, explorer: "Explorer", owner: type) -> T: ...
    def __get__(self, explorer: "Explorer | None", owner: type) -> Any:
        return self if explorer is None else explorer.state[self._name]

    def __set__(self, explorer: "Explorer", value: T) -> None:
        explorer.set(**{self._name: value})


class Explorer(Live):
    """Two panels under some controls. matplotlib draws the still parts once; SVG moves over them.

    A subclass gives ``matrix_of`` and ``draw``, both pure functions of the state.
    """

    height: ClassVar[float]

    def __init__(
        self, state: State, controls: Sequence[Control], rows: Sequence[ipywidgets.Widget]
    ) -> None:
        self._state: State = dict(state)
        self._controls, self._syncing = controls, False
        self.controls = [control.widget for control in controls]
        """The ipywidgets controls, in the order shown."""
        self._unused_still: Panels | None = Panels.off_screen(self.height, self.draw_still)
        halves = np.array_split(self._unused_still.pixels(), 2, axis=1)
        stills = [png_url(encode_png(half)) if half.min() < 255 else "" for half in halves]
        layout = ipywidgets.Layout(grid_area="view", margin="0", min_width="0")
        still = ipywidgets.HTML(self._layer(stills, is_card=True), layout=layout)
        self._moving = ipywidgets.HTML(layout=layout)
        stacked = ipywidgets.Layout(
            grid_template_areas='"view"', grid_template_columns="100%", margin="4px 0 0"
        )
        picture = ipywidgets.GridBox([still, self._moving], layout=stacked)
        super().__init__(ipywidgets.VBox([*rows, picture], layout={"max_width": "920px"}))
        self.set()
        for control in controls:
            control.widget.observe(partial(self._on_change, control), "value")

    def matrix_of(self, state: State) -> ConfusionMatrix:
        raise NotImplementedError

    def draw(self, state: State, left: Scene, right: Scene) -> None:
        """Add what moves to the two panels."""
        raise NotImplementedError

    def draw_still(self, panels: Panels) -> None:
        """Draw what never moves."""

    def settle(self, state: dict[str, Any], changed: State) -> None:
        """Check a proposed state, and adjust whatever follows from the change."""

    @property
    def state(self) -> State:
        """Every setting, by name."""
        return MappingProxyType(self._state)

    @property
    def matrix(self) -> ConfusionMatrix:
        """The matrix now on show."""
        return self.matrix_of(self._state)

    def set(self, **changes: Any) -> None:
        """Change some settings at once. A refused change leaves everything as it was."""
        for name in changes.keys() - self._state.keys():
            raise TypeError(f"There is no setting {name!r}.{suggestion(name, self._state)}")
        state = {**self._state, **changes}
        self.settle(state, changes)
        self._scenes = self._panels(state)
        self._state = state
        self._moving.value = self._layer(
            [as_svg(s, "width:100%;height:100%") for s in self._scenes]
        )
        self._syncing = True
        try:
            for control in self._controls:
                control.show(state)
        finally:
            self._syncing = False

    def figure(self) -> Figure:
        """The present view as a matplotlib figure, to save or to restyle."""
        import matplotlib.pyplot as plt

        panels = Panels(plt.figure(), self.height, self.draw_still)
        panels.paint(self._scenes)
        # Closed, it shows once as a cell's value and does not pile up.
        plt.close(panels.figure)
        return FigureCanvasAgg(panels.figure).figure

    def without_kernel(self) -> dict[str, Any]:
        panels = self._unused_still or Panels.off_screen(self.height, self.draw_still)
        self._unused_still = None
        png = encode_png(panels.pixels(over=self._scenes))
        return {"image/png": base64.b64encode(png).decode(), "text/plain": repr(self)}

    def close(self) -> None:
        super().close()
        self._unused_still = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {' '.join(s.description for s in self._scenes)}>"

    def _panels(self, state: State) -> tuple[Scene, Scene]:
        left, right = Scene(PANEL_WIDTH, self.height), Scene(PANEL_WIDTH, self.height)
        self.draw(state, left, right)
        return left, right

    def _layer(self, panels: Sequence[str], is_card: bool = False) -> str:
        return render(
            "layer.html", panels=panels, is_card=is_card, width=PANEL_WIDTH, height=self.height
        )

    def _on_change(self, control: Control, _: object) -> None:
        if not self._syncing and (changes := control.read(self._state)):
            self.set(**changes)
