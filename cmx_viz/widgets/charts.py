"""The score and curve panels that two explorers share: still axes, and the marks over them."""

import math

from matplotlib.axes import Axes

from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.plots.backend.fonts import literal
from cmx_viz.plots.backend.panels import Panels
from cmx_viz.plots.curves import frame_curve
from cmx_viz.plots.scores import frame_scores
from cmx_viz.views.curves import ROC, UNIT_LIMITS, Curve
from cmx_viz.views.drawing import lettering
from cmx_viz.views.drawing.scene import Caption, Dot, Frame, Graphic
from cmx_viz.views.scores.histogram import Histogram


def curve_frame(left: float, top: float, width: float, height: float) -> Frame:
    return Frame(left, top, width, height, UNIT_LIMITS, UNIT_LIMITS)


def score_axes(panels: Panels, frame: Frame, histogram: Histogram) -> None:
    ax, label = panels.axes(0, frame), histogram.x_label
    frame_scores(ax, histogram, frame.height)
    ax.set_xlabel(
        label, fontsize=lettering.fitted(label, frame.width, 8.5), labelpad=2, **literal(label)
    )


def curve_axes(panels: Panels, panel: int, frame: Frame, curve: Curve) -> Axes:
    ax = panels.axes(panel, frame)
    frame_curve(ax, ticks=3)
    ax.set_xlabel(curve.axis_titles[0], fontsize=8.5, labelpad=2)
    ax.set_ylabel(curve.axis_titles[1], fontsize=8.5, labelpad=2)
    return ax


def curve_marks(frame: Frame, curve: Curve, area: str, matrix: ConfusionMatrix) -> list[Graphic]:
    """The heading, and the matrix's point unless one of its rates is undefined."""
    name = "ROC" if curve is ROC else "PR"
    heading = f"{name} curve: {area}"
    size = lettering.fitted(heading, frame.width + 24, 9.5, True)
    marks: list[Graphic] = [
        Caption(frame.x(0.5) - 6, frame.top - 10, heading, size, bold=True, role=curve.area)
    ]
    x, y = matrix.metric(curve.x), matrix.metric(curve.y)
    return marks if math.isnan(x + y) else [*marks, Dot(frame.x(x), frame.y(y), 4.2, role=name)]
