"""Set the four counts, pick a metric, and see it worked through."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Unpack

from cmx_viz import examples
from cmx_viz.core.base.messages import check_choice, check_whole
from cmx_viz.core.base.notes import Note
from cmx_viz.core.base.options import MatrixOptions
from cmx_viz.core.base.types import Column
from cmx_viz.core.evaluation.coerce import as_matrix
from cmx_viz.core.matrix.crowd import crowd
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.metric import Metric, find_metric, metrics
from cmx_viz.plots.backend.panels import PANEL_WIDTH
from cmx_viz.views.drawing.scene import Scene
from cmx_viz.views.explanation import words_scene
from cmx_viz.views.matrix.grid import NO_MARGINS, grid_scene
from cmx_viz.views.matrix.view import MatrixView
from cmx_viz.views.meters import meters_scene, sentences_scene
from cmx_viz.widgets import controls
from cmx_viz.widgets.cells import with_cells
from cmx_viz.widgets.explorer import Explorer, Setting, State
from cmx_viz.words import numbers
from cmx_viz.words.explanation import explain
from cmx_viz.words.wording import outcome_words, remarks, wording

_NAMES = ("tp", "fn", "fp", "tn")
# From the sizes of the positive and the negative class to TP, FN, FP and TN.
_PRESETS: dict[str, Callable[[int, int], tuple[int, int, int, int]]] = {
    "Always say no": lambda yes, no: (0, yes, 0, no),
    "Always say yes": lambda yes, no: (yes, 0, no, 0),
    "Coin flip": lambda yes, no: (yes // 2, yes - yes // 2, no // 2, no - no // 2),
    "Perfect": lambda yes, no: (yes, 0, 0, no),
}
_START = "Start again"


@dataclass
class _Menu(controls.Control):
    """The metrics, including any that was first named from Python."""

    metrics: dict[str, Metric]

    def show(self, state: State) -> None:
        if len(self.widget.options) != len(self.metrics):
            self.widget.options = [(metric.heading, key) for key, metric in self.metrics.items()]
        super().show(state)


class CountsExplorer(Explorer):
    height = 280
    tp = Setting[int]()
    fn = Setting[int]()
    fp = Setting[int]()
    tn = Setting[int]()
    metric = Setting[str]()

    def __init__(self, matrix: ConfusionMatrix, metric: str | Metric) -> None:
        self._start = matrix
        if matrix.basis != "counted":
            self._start = replace(
                crowd(matrix), history=(Note("Scaled and rounded to whole cases."),)
            )
        cells, story = self._start.cells("explore_counts"), wording(matrix)
        self._most = max(20, int(self._start.total))
        # A rare class gets a shorter range, or its few cases could not be dragged one by one.
        sizes = [cells["TP"] + cells["FN"]] * 2 + [cells["FP"] + cells["TN"]] * 2
        sliders = [
            controls.count(
                name.lower(),
                controls.plain(f"{name} {outcome_words(story, name)}", name),
                min(self._most, max(100, 2 * int(size))),
            )
            for name, size in zip(cells, sizes, strict=True)
        ]
        listed = [m for m in metrics() if not m.parameters] + [
            find_metric("f0.5"),
            find_metric("f2"),
        ]
        self._metrics = {m.key: m for m in listed}
        menu = _Menu("metric", controls.choice("metric", "Metric", []).widget, self._metrics)
        presets = [
            controls.button(name, partial(self.preset, name)) for name in (*_PRESETS, _START)
        ]
        state = {name.lower(): count for name, count in cells.items()} | {"metric": metric}
        super().__init__(
            state, [*sliders, menu], [controls.row(*sliders), controls.row(menu, *presets)]
        )

    def preset(self, name: str) -> None:
        """Do what a button does, such as "always say no". The classes keep their sizes."""
        check_choice("preset", name := name.capitalize(), (*_PRESETS, _START))
        sizes = self.tp + self.fn, self.fp + self.tn
        counts = self._start.cells().values() if name == _START else _PRESETS[name](*sizes)
        self.set(**dict(zip(_NAMES, counts, strict=True)))

    def settle(self, state: dict[str, Any], changed: State) -> None:
        state |= {name: check_whole(name, state[name], 0) for name in _NAMES}
        if state["metric"] not in self._metrics:
            found = find_metric(state["metric"])
            state["metric"], self._metrics[found.key] = found.key, found

    def matrix_of(self, state: State) -> ConfusionMatrix:
        return with_cells(self._start, *(state[name] for name in _NAMES))

    def draw(self, state: State, left: Scene, right: Scene) -> None:
        matrix = self.matrix_of(state)
        found = explain(matrix, self._metrics[state["metric"]])
        view = MatrixView(matrix, lit=found.lit)
        left.place(
            grid_scene(view, NO_MARGINS, numbers.room_for(self._most)).scene,
            4,
            4,
            PANEL_WIDTH - 8,
            196,
        )
        meters = meters_scene(matrix, ("accuracy", "recall", "precision"), PANEL_WIDTH - 24, 23)
        left.place(meters, 12, 204, PANEL_WIDTH - 24, 72)
        right.place(
            words_scene(found, PANEL_WIDTH - 24), 12, 14, PANEL_WIDTH - 24, self.height - 44
        )
        if matrix == self._start and (notes := remarks(self._start)):
            right.place(
                sentences_scene([], notes, PANEL_WIDTH - 24),
                12,
                self.height - 28,
                PANEL_WIDTH - 24,
                26,
            )


def explore_counts(
    source: Any = None,
    y_pred: Column = None,
    *,
    metric: str | Metric = "accuracy",
    **options: Unpack[MatrixOptions],
) -> CountsExplorer:
    """Change the four counts of a matrix and watch a metric's working. By default, a rare disease.

    Its settings are ``tp``, ``fn``, ``fp``, ``tn`` and ``metric``; ``preset`` presses a button.

    Examples
    --------
    >>> explorer = cmx.explore_counts()
    >>> explorer.preset("always say no")
    >>> explorer.matrix.accuracy, explorer.matrix.recall
    (0.99, 0.0)
    """
    start = examples.mammography() if source is None else source
    return CountsExplorer(as_matrix(start, y_pred, options), metric)
