"""Drag a threshold, and see the scores, the matrix, both curves and the cost follow."""

import math
from functools import partial
from typing import Any, Unpack

from cmx_viz import examples
from cmx_viz.core.base.options import SweepOptions
from cmx_viz.core.base.types import Column
from cmx_viz.core.evaluation.coerce import as_sweep
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.metric import find_metric
from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.plots.backend.chart import Chart, series_style
from cmx_viz.plots.backend.panels import PANEL_WIDTH, Panels
from cmx_viz.views.curves import PR, ROC
from cmx_viz.views.drawing import lettering
from cmx_viz.views.drawing.scene import Caption, Scene
from cmx_viz.views.matrix.grid import grid_scene
from cmx_viz.views.matrix.view import MatrixView
from cmx_viz.views.meters import sentences_scene
from cmx_viz.views.scores.histogram import Histogram
from cmx_viz.widgets import controls
from cmx_viz.widgets.charts import curve_axes, curve_frame, curve_marks, score_axes
from cmx_viz.widgets.explorer import Explorer, Setting, State
from cmx_viz.words import numbers
from cmx_viz.words.sweeps import cautions, consequences, flagging
from cmx_viz.words.wording import remarks

_CURVES = {ROC: curve_frame(40, 212, 120, 102), PR: curve_frame(208, 212, 120, 102)}
_JUMPS = {"Best F0.5": "f0.5", "Best F1": "f1", "Best F2": "f2", "Lowest cost": "cost"}


class ThresholdExplorer(Explorer):
    height = 346
    threshold = Setting[float]()
    cost_fp = Setting[float]()
    cost_fn = Setting[float]()

    def __init__(
        self, sweep: Sweep, threshold: float | None, cost_fp: float, cost_fn: float
    ) -> None:
        self.sweep, self._histogram = sweep, Histogram(sweep)
        self._frame = self._histogram.frame(28, 24, 302, 136)
        self._notes = [*cautions(sweep), *remarks(sweep)]
        slider = controls.threshold(self._histogram.axis, sweep.ranking.low_is_positive)
        costs = [controls.amount("cost_fp", "Cost of FP"), controls.amount("cost_fn", "Cost of FN")]
        jumps = [controls.button(label, partial(self.jump, name)) for label, name in _JUMPS.items()]
        for button in jumps:
            button.disabled = math.isnan(sweep.roc_auc)
        start = self._histogram.axis.middle if threshold is None else threshold
        state = {"threshold": start, "cost_fp": cost_fp, "cost_fn": cost_fn}
        super().__init__(
            state, [slider, *costs], [controls.row(slider), controls.row(*costs, *jumps)]
        )

    def jump(self, metric: str) -> None:
        """Go to the best threshold for a metric, or for "cost" at the present costs."""
        costs = {"cost_fp": self.cost_fp, "cost_fn": self.cost_fn} if metric == "cost" else {}
        self.threshold = self.sweep.best_threshold(find_metric(metric, **costs))

    def matrix_of(self, state: State) -> ConfusionMatrix:
        return self.sweep.at(state["threshold"])

    def draw_still(self, panels: Panels) -> None:
        score_axes(panels, self._frame, self._histogram)
        for curve, frame in _CURVES.items():
            chart = Chart(curve_axes(panels, 0, frame, curve))
            chart.line(curve.points(self.sweep.ranking, 600), **series_style(0), linewidth=1.6)
            chart.guide(curve.chance(self.sweep.ranking))

    def draw(self, state: State, left: Scene, right: Scene) -> None:
        matrix = self.matrix_of(state)
        rule = flagging(self.sweep, state["threshold"])
        size = lettering.fitted(rule, PANEL_WIDTH - 12, 11, True)
        left.add(Caption(PANEL_WIDTH / 2, 13, rule, size, bold=True, role="rule"))
        left.add(*self._histogram.marks(self._frame, state["threshold"]))
        for curve, frame in _CURVES.items():
            left.add(*curve_marks(frame, curve, curve.area_label(self.sweep), matrix))
        left.description = f"{rule}. The scores, and this point on the ROC and PR curves."

        grid = grid_scene(MatrixView(matrix), widest=numbers.room_for(self.sweep.total)).scene
        right.place(grid, 2, 4, PANEL_WIDTH - 4, 230)
        total = matrix.metric("cost", cost_fp=state["cost_fp"], cost_fn=state["cost_fn"])
        errors = (state["cost_fp"], matrix.fp, "FP"), (state["cost_fn"], matrix.fn, "FN")
        terms = (f"{numbers.typed(price)} × {numbers.count(n)} {name}" for price, n, name in errors)
        cost = f"Total cost: {' + '.join(terms)} = {numbers.count(total)}"
        words = sentences_scene([*consequences(matrix), cost], self._notes, PANEL_WIDTH - 16)
        right.place(words, 8, 238, PANEL_WIDTH - 16, self.height - 240)


def explore_threshold(
    source: Any = None,
    y_score: Column = None,
    *,
    threshold: float | None = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
    **options: Unpack[SweepOptions],
) -> ThresholdExplorer:
    """Drag the threshold of a sweep, or of the columns that make one. By default, the airport.

    Its settings are ``threshold``, ``cost_fp`` and ``cost_fn``; ``jump`` does what the buttons do.

    Examples
    --------
    >>> explorer = cmx.explore_threshold([0, 0, 1, 1], [0.2, 0.6, 0.6, 0.9])
    >>> explorer.threshold = 0.7
    >>> explorer.matrix.tolist()
    [[2, 0], [1, 1]]
    """
    sweep = as_sweep(examples.airport() if source is None else source, y_score, options)
    return ThresholdExplorer(sweep, threshold, cost_fp, cost_fn)
