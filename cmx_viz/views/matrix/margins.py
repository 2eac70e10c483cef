"""The rates beside and under a matrix.

With two classes each has its name, value and counts. With more, a row or column shares one name.
"""

from cmx_viz.views.drawing import lettering, theme
from cmx_viz.views.drawing.lettering import add_stack
from cmx_viz.views.drawing.scene import Caption, Frame, Scene
from cmx_viz.views.matrix.view import Margin, MatrixView


def width_under(view: MatrixView, size: float, widest: str) -> float:
    """How wide a column must be for the rate under it."""
    return _width([_labels(view, _at_widest(margin, widest), size) for margin in view.margins[1]])


def add_margins(scene: Scene, view: MatrixView, grid: Frame, size: float, widest: str) -> None:
    beside, under, corner = view.margins
    in_full = len(view.matrix) <= 2
    sized = [_at_widest(margin, widest) for margin in (*beside, corner)]
    width = 10 + _width([[_title(m), *_labels(view, m, size)] for m in sized])
    half_height = 21 if in_full else 14
    x, y = grid.left + grid.width + width / 2, grid.top + grid.height + half_height
    for at, (right, below) in enumerate(zip(beside, under, strict=True)):
        add_stack(scene, _labels(view, right, size), x, grid.y(at))
        add_stack(scene, _labels(view, below, size), grid.x(at), y)
    stack = _labels(view, corner, size)
    add_stack(scene, stack if in_full else [_title(corner), *stack], x, y)
    if not in_full:
        scene.add(
            _title(beside[0])._replace(x=x, y=grid.top - 8),
            _title(under[0])._replace(x=grid.left - 6, y=y, align="right"),
        )
    scene.width, scene.height = x + width / 2, y + half_height


def _title(margin: Margin) -> Caption:
    return Caption(0, 0, margin.title, 8.5, theme.SOFT_INK)


def _labels(view: MatrixView, margin: Margin, size: float) -> list[Caption]:
    in_full = len(view.matrix) <= 2
    value = Caption(0, 0, margin.value, size, bold=in_full, role=margin.title)
    counts = Caption(0, 0, margin.detail, 8, theme.SOFT_INK)
    return [_title(margin), value, counts] if in_full else [value]


def _at_widest(margin: Margin, widest: str) -> Margin:
    return Margin(margin.title, "undefined", f"{widest} of {widest}") if widest else margin


def _width(stacks: list[list[Caption]]) -> float:
    return max(
        lettering.width(one.text, one.size, bold=one.bold) for stack in stacks for one in stack
    )
