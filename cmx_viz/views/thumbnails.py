"""Two small curves for a sweep's notebook display, drawn without matplotlib."""

from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.views.curves import PR, ROC
from cmx_viz.views.drawing import theme
from cmx_viz.views.drawing.scene import Box, Caption, Frame, Line, Scene

_SIDE = 110


def curve_thumbnails(sweep: Sweep) -> Scene:
    scene = Scene(2 * _SIDE + 70, _SIDE + 32, "The ROC curve and the precision-recall curve")
    for at, curve in enumerate((ROC, PR)):
        frame = Frame(24 + at * (_SIDE + 34), 10, _SIDE, _SIDE)
        chance = frame.points(curve.chance(sweep.ranking))
        points = frame.points(curve.points(sweep.ranking, resolution=60))
        x_title, y_title = curve.axis_titles
        scene.add(
            Box(*frame[:4], theme.EMPTY),
            Line(chance, theme.RULE, dashed=True),
            Line(points, theme.SERIES[0], 1.8),
            Caption(frame.x(0.5), frame.y(0) + 11, x_title, 9, theme.SOFT_INK),
            Caption(frame.left - 10, frame.y(0.5), y_title, 9, theme.SOFT_INK, upright=False),
        )
    return scene
