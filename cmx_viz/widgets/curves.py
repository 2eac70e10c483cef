"""Set how far apart and how balanced two classes are, and see which curve notices."""

from statistics import NormalDist
from typing import Any, Unpack

import numpy as np

from cmx_viz.core.base.classes import UNNAMED_PAIR
from cmx_viz.core.base.messages import check_number
from cmx_viz.core.base.options import SweepOptions
from cmx_viz.core.base.types import Column
from cmx_viz.core.evaluation.coerce import as_sweep
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.scores.ranking import Ranking, Side
from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.plots.backend.panels import PANEL_WIDTH, Panels
from cmx_viz.views.curves import PR, ROC
from cmx_viz.views.drawing import theme
from cmx_viz.views.drawing.scene import Line, Scene
from cmx_viz.views.meters import meters_scene, sentences_scene
from cmx_viz.views.scores.histogram import Histogram
from cmx_viz.widgets import controls
from cmx_viz.widgets.charts import curve_axes, curve_frame, curve_marks, score_axes
from cmx_viz.widgets.explorer import Explorer, Setting, State
from cmx_viz.words.sweeps import cautions

_WIDEST_SEPARATION = 5
_CASES = 10_000
# Scores fall between the slider's steps, so a threshold cuts the bell curves where it says.
_SCORES = np.linspace(-5.995, 5.995, 1200)
_CURVE = curve_frame(90, 184, 180, 130)


class CurvesExplorer(Explorer):
    height = 346
    separation = Setting[float]()
    prevalence = Setting[float]()
    threshold = Setting[float]()

    def __init__(self, like: Sweep | None, state: State) -> None:
        self._classes, self._story = (
            (UNNAMED_PAIR, None) if like is None else (like.classes, like.story)
        )
        self._caveats = []
        if like is not None and not like.roc_auc >= 0.5:
            self._caveats = [
                f"These curves cannot show your {ROC.area_label(like)}.",
                *cautions(like),
            ]
        self._histogram = Histogram(self._sweep_of({"separation": 0, "prevalence": 0.5}))
        self._frame = self._histogram.frame(28, 4, 302, 128)
        sliders = [
            controls.slider("separation", "Separation", (0, _WIDEST_SEPARATION), 0.1, ".1f"),
            controls.prevalence("prevalence"),
            controls.slider("threshold", "Threshold", (-6, 6), 0.1, ".1f"),
        ]
        super().__init__(state, sliders, [controls.row(*sliders[:2]), controls.row(sliders[2])])

    @property
    def sweep(self) -> Sweep:
        """The sweep now on show."""
        return self._sweep_of(self.state)

    def matrix_of(self, state: State) -> ConfusionMatrix:
        return self._sweep_of(state).at(state["threshold"])

    def draw_still(self, panels: Panels) -> None:
        score_axes(panels, self._frame, self._histogram)
        for panel, curve in enumerate((ROC, PR)):
            curve_axes(panels, panel, _CURVE, curve)

    def draw(self, state: State, left: Scene, right: Scene) -> None:
        sweep = self._sweep_of(state)
        matrix = sweep.at(state["threshold"])
        left.add(*Histogram(sweep).marks(self._frame, state["threshold"]))
        for panel, curve in ((left, ROC), (right, PR)):
            panel.description = f"{curve.title}, {curve.area_label(sweep)}."
            panel.add(
                Line(_CURVE.points(curve.chance(sweep.ranking)), theme.RULE, 1, dashed=True),
                Line(
                    _CURVE.points(curve.points(sweep.ranking, 70)),
                    theme.SERIES[0],
                    2,
                    role=curve.title,
                ),
                *curve_marks(_CURVE, curve, curve.area_label(sweep), matrix),
            )
        meters = meters_scene(
            matrix, ("recall", "specificity", "precision"), PANEL_WIDTH - 20, 22, counts=False
        )
        right.place(meters, 10, 14, PANEL_WIDTH - 20, 66)
        lesson = "Change the prevalence: precision moves, but recall and specificity do not."
        note = f"A model, not data: two bell curves, {_CASES:,} expected cases. Dashed: chance."
        right.place(
            sentences_scene(
                self._caveats[:1] or [lesson], [*self._caveats[1:], note], PANEL_WIDTH - 20
            ),
            10,
            90,
            PANEL_WIDTH - 20,
            66,
        )

    def _sweep_of(self, state: State) -> Sweep:
        """Exact bell curves as weights on a grid, so that no sampling noise blurs the lesson."""
        shift = check_number("separation", state["separation"], 0, _WIDEST_SEPARATION) / 2
        share = check_number("prevalence", state["prevalence"], 1e-9, 1 - 1e-9)
        bell = np.exp(-((_SCORES - shift) ** 2) / 2)
        bell *= _CASES / bell.sum()
        ranking = Ranking(Side(_SCORES, bell * share), Side(_SCORES, bell[::-1] * (1 - share)))
        return Sweep((ranking,), self._classes, "expected", self._story)


def explore_curves(
    source: Any = None,
    y_score: Column = None,
    *,
    separation: float | None = None,
    prevalence: float | None = None,
    threshold: float = 0,
    **options: Unpack[SweepOptions],
) -> CurvesExplorer:
    """Watch the ROC curve ignore prevalence while the precision-recall curve collapses.

    The scores are two bell curves, ``separation`` standard deviations apart (0 to 5). Given a
    sweep or its columns, they start from its AUC, its prevalence and its words.

    Examples
    --------
    >>> explorer = cmx.explore_curves(separation=2)
    >>> explorer.prevalence = 0.01
    >>> round(explorer.sweep.roc_auc, 2), round(explorer.sweep.average_precision, 2)
    (0.92, 0.27)
    """
    like, state = None, {"separation": 2.0, "prevalence": 0.5, "threshold": threshold}
    if source is not None:
        like = as_sweep(source, y_score, options)
        positives = like.ranking.positive.total
        if not np.isnan(like.roc_auc):
            gap = 2**0.5 * NormalDist().inv_cdf(float(np.clip(like.roc_auc, 0.5, 0.9997)))
            state |= {"separation": gap, "prevalence": positives / like.total}
    chosen = {"separation": separation, "prevalence": prevalence}
    return CurvesExplorer(like, state | {n: v for n, v in chosen.items() if v is not None})
