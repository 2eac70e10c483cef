"""An explorer's picture: two scenes that sit side by side, or stack on a narrow screen."""

from typing import NamedTuple, Self

from cmx_viz.views.drawing.scene import Scene

PANEL_WIDTH = 340


class Panels(NamedTuple):
    left: Scene
    right: Scene

    @classmethod
    def blank(cls, height: float) -> Self:
        return cls(Scene(PANEL_WIDTH, height), Scene(PANEL_WIDTH, height))

    @property
    def height(self) -> float:
        return self.left.height

    @property
    def description(self) -> str:
        return f"{self.left.description} {self.right.description}"
