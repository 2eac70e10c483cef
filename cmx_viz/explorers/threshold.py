"""Drag a threshold, and see the scores, the matrix, both curves and the cost follow."""

import math
from typing import Any, Unpack

from cmx_viz import examples
from cmx_viz.core.base.documenting import documented
from cmx_viz.core.base.messages import check_number
from cmx_viz.core.base.options import FOR_SWEEP, SweepOptions
from cmx_viz.core.base.types import Column
from cmx_viz.core.evaluation.coerce import as_sweep
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.metric import find_metric
from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.explorers.base.controls import Amount, Button, Change, State
from cmx_viz.explorers.base.model import Explorer
from cmx_viz.explorers.base.sliders import threshold_slider
from cmx_viz.views.charts import curve_axes, curve_frame, curve_lines, curve_marks, score_axes
from cmx_viz.views.curves import PR, ROC
from cmx_viz.views.drawing import lettering
from cmx_viz.views.drawing.scene import Caption
from cmx_viz.views.matrix.grid import grid_scene
from cmx_viz.views.matrix.view import MatrixView
from cmx_viz.views.meters import sentences_scene
from cmx_viz.views.panels import PANEL_WIDTH, Panels
from cmx_viz.views.scores.histogram import Histogram
from cmx_viz.words import numbers
from cmx_viz.words.sweeps import cautions, consequences, flagging
from cmx_viz.words.wording import remarks

_CURVES = {ROC: curve_frame(40, 212, 120, 102), PR: curve_frame(208, 212, 120, 102)}
_JUMPS = {"Best F0.5": "f0.5", "Best F1": "f1", "Best F2": "f2", "Lowest cost": "cost"}
_COSTS = {"cost_fp": "Cost of FP", "cost_fn": "Cost of FN"}


class ThresholdExplorer(Explorer):
    height = 346
    actions = ("jump",)
    readouts = ("matrix", "sweep")

    def __init__(
        self, sweep: Sweep, *, threshold: float | None, cost_fp: float, cost_fn: float
    ) -> None:
        self._sweep, self._histogram = sweep, Histogram(sweep)
        self._frame = self._histogram.frame(28, 24, 302, 136)
        self._notes = [*cautions(sweep), *remarks(sweep)]
        axis, has_both_classes = self._histogram.axis, not math.isnan(sweep.roc_auc)
        slider = threshold_slider(axis, low_is_positive=sweep.ranking.low_is_positive)
        costs = [Amount(name, label) for name, label in _COSTS.items()]
        jumps = [
            Button(label, "jump", metric, enabled=has_both_classes)
            for label, metric in _JUMPS.items()
        ]
        start = axis.middle if threshold is None else threshold
        settings = {"threshold": start, "cost_fp": cost_fp, "cost_fn": cost_fn}
        super().__init__(settings, [[slider], [*costs, *jumps]])

    def jump(self, state: State, metric: str) -> Change:
        """Go to the best threshold for a metric, or for "cost" at the present costs."""
        costs = {name: state[name] for name in _COSTS} if metric == "cost" else {}
        return {"threshold": self._sweep.best_threshold(find_metric(metric, **costs))}

    def settle(self, state: State, change: Change) -> State:
        for name, value in change.items():
            if name in _COSTS:
                check_number(name, value)
            else:
                self._sweep.at(value)  # It refuses what is not a threshold.
        return {}

    def sweep(self, state: State) -> Sweep:
        """The sweep on show, which no setting changes."""
        return self._sweep

    def matrix(self, state: State) -> ConfusionMatrix:
        return self._sweep.at(state["threshold"])

    def backdrop(self) -> Panels:
        left, right = Panels.blank(self.height)
        left.add(*score_axes(self._frame, self._histogram))
        for curve, frame in _CURVES.items():
            left.add(*curve_axes(frame, curve))
            left.add(*curve_lines(frame, curve, self._sweep, resolution=400))
        return Panels(left, right)

    def draw(self, state: State) -> Panels:
        left, right = Panels.blank(self.height)
        matrix, rule = self.matrix(state), flagging(self._sweep, state["threshold"])
        size = lettering.fitted(rule, PANEL_WIDTH - 12, 11, bold=True)
        left.add(Caption(PANEL_WIDTH / 2, 13, rule, size, bold=True, role="rule"))
        left.add(*self._histogram.marks(self._frame, state["threshold"]))
        for curve, frame in _CURVES.items():
            left.add(*curve_marks(frame, curve, self._sweep, matrix))
        left.description = f"{rule}. The scores, and this point on the ROC and PR curves."

        grid = grid_scene(MatrixView(matrix), widest=numbers.room_for(self._sweep.total)).scene
        right.place(grid, 2, 4, PANEL_WIDTH - 4, 230)
        sentences = [*consequences(matrix), _total_cost(matrix, state["cost_fp"], state["cost_fn"])]
        words = sentences_scene(sentences, self._notes, PANEL_WIDTH - 16)
        right.place(words, 8, 238, PANEL_WIDTH - 16, self.height - 240)
        return Panels(left, right)


def _total_cost(matrix: ConfusionMatrix, cost_fp: float, cost_fn: float) -> str:
    total = matrix.metric("cost", cost_fp=cost_fp, cost_fn=cost_fn)
    return (
        f"Total cost: {numbers.typed(cost_fp)} × {numbers.count(matrix.fp)} FP "
        f"+ {numbers.typed(cost_fn)} × {numbers.count(matrix.fn)} FN = {numbers.count(total)}"
    )


@documented(FOR_SWEEP, SweepOptions)
def explore_threshold(
    source: Any = None,
    y_score: Column = None,
    *,
    threshold: float | None = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
    **options: Unpack[SweepOptions],
) -> ThresholdExplorer:
    """Drag a threshold, and watch the scores, the matrix, both curves and the cost.

    Given nothing, it shows the airport's scanner.

    Parameters
    ----------
    threshold : float
        Where to start. By default the middle of the axis, which is 0.5 for probabilities.
    cost_fp : float
        The price of one false positive.
    cost_fn : float
        The price of one false negative.

    Returns
    -------
    LiveExplorer
        Its settings are ``threshold``, ``cost_fp`` and ``cost_fn``. ``jump("f1")`` does what a
        button does, and ``matrix`` and ``sweep`` are those on show.

    See Also
    --------
    plot_scores : Draw the scores at one threshold.
    plot_thresholds : Draw metrics against the threshold.
    explore_curves : Change the scores themselves.

    Examples
    --------
    >>> explorer = cmx.explore_threshold([0, 0, 1, 1], [0.2, 0.6, 0.6, 0.9])
    >>> explorer.threshold = 0.7
    >>> explorer.matrix.tolist()
    [[2, 0], [1, 1]]
    """
    sweep = as_sweep(examples.airport() if source is None else source, y_score, options)
    return ThresholdExplorer(sweep, threshold=threshold, cost_fp=cost_fp, cost_fn=cost_fn)
