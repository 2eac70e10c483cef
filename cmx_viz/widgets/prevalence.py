"""Move a test to another population, and see what a positive result is then worth."""

import math
from dataclasses import replace
from typing import Any, Unpack

import ipywidgets

from cmx_viz import examples
from cmx_viz.core.base.messages import check_choice
from cmx_viz.core.base.options import MatrixOptions
from cmx_viz.core.base.types import Column
from cmx_viz.core.evaluation.coerce import as_matrix
from cmx_viz.core.matrix.crowd import crowd
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.matrix.tables import from_rates
from cmx_viz.core.metrics.metric import find_metric
from cmx_viz.plots.backend.panels import PANEL_WIDTH
from cmx_viz.views.drawing.scene import Scene
from cmx_viz.views.meters import sentences_scene
from cmx_viz.views.people import people_scene, tree_scene
from cmx_viz.widgets import controls
from cmx_viz.widgets.cells import with_cells
from cmx_viz.widgets.explorer import Explorer, Setting, State
from cmx_viz.words.crowds import predictive_values
from cmx_viz.words.explanation import answer
from cmx_viz.words.wording import positive_class, remarks, wording

_RATES = ("sensitivity", "specificity")


class PrevalenceExplorer(Explorer):
    height = 266
    prevalence = Setting[float]()
    sensitivity = Setting[float]()
    specificity = Setting[float]()
    retest = Setting[bool]()

    def __init__(self, matrix: ConfusionMatrix, state: State) -> None:
        self._like = replace(matrix, basis="expected", sample=None)
        self._notes = remarks(matrix) if matrix.basis != "expected" else []
        sliders = [
            controls.prevalence("prevalence"),
            *(controls.slider(name, name.title(), (0, 1), 0.001, ".1%") for name in _RATES),
        ]
        again = ipywidgets.Checkbox(
            description="Test the positives again", indent=False, layout={"width": "200px"}
        )
        retest = controls.Control("retest", again)
        super().__init__(
            state,
            [sliders[0], retest, *sliders[1:]],
            [controls.row(sliders[0], retest), controls.row(*sliders[1:])],
        )

    def settle(self, state: dict[str, Any], changed: State) -> None:
        check_choice("retest", state["retest"], (False, True))
        state["retest"] = bool(state["retest"])

    def matrix_of(self, state: State) -> ConfusionMatrix:
        first = self._first_test(state)
        return self._second_test(first, state) if state["retest"] else first

    def draw(self, state: State, left: Scene, right: Scene) -> None:
        if unknown := [name for name in _RATES if math.isnan(state[name])]:
            why = [answer(self._like, find_metric(name)) for name in unknown]
            hint = ["Move its slider to suppose a value."]
            left.place(sentences_scene(why, hint, PANEL_WIDTH - 16), 8, 12, PANEL_WIDTH - 16, 100)
            return
        matrix, people = self.matrix_of(state), crowd(self._first_test(state))
        notes = [f"{positive_class(matrix.classes)}.", "Expected counts, rounded to whole cases."]
        if state["retest"]:
            people = crowd(self._second_test(people, state), int(people.tp + people.fp) or None)
            notes = [
                f"Only those {wording(matrix).flagged} the first time.",
                "This assumes that the two tests err independently.",
            ]
        for panel, picture, sentence, small_print in zip(
            (left, right),
            (people_scene(people), tree_scene(people, matrix)),
            predictive_values(matrix, people),
            (notes, self._notes),
            strict=True,
        ):
            panel.place(picture, 4, 6, PANEL_WIDTH - 8, 200)
            words = sentences_scene([sentence], small_print, PANEL_WIDTH - 16)
            panel.place(words, 8, 206, PANEL_WIDTH - 16, 58)

    def _first_test(self, state: State) -> ConfusionMatrix:
        if any(math.isnan(state[name]) for name in _RATES):
            return with_cells(self._like, 0, 0, 0, 0)
        expected = from_rates(**{name: state[name] for name in ("prevalence", *_RATES)})
        return with_cells(self._like, *expected.cells().values())

    def _second_test(self, first: ConfusionMatrix, state: State) -> ConfusionMatrix:
        tp, tn = first.tp * state["sensitivity"], first.fp * state["specificity"]
        return with_cells(first, tp, first.tp - tp, first.fp - tn, tn)


def explore_prevalence(
    source: Any = None,
    y_pred: Column = None,
    *,
    prevalence: float | None = None,
    sensitivity: float | None = None,
    specificity: float | None = None,
    retest: bool = False,
    **options: Unpack[MatrixOptions],
) -> PrevalenceExplorer:
    """See PPV and NPV in whole people, from a matrix's rates. By default, a mammography screen.

    Its settings are ``prevalence``, ``sensitivity``, ``specificity`` and ``retest``, which tests
    the positives a second time.

    Examples
    --------
    >>> explorer = cmx.explore_prevalence(sensitivity=0.9, specificity=0.9, prevalence=0.1)
    >>> explorer.matrix.ppv
    0.5
    >>> explorer.retest = True
    >>> explorer.matrix.ppv
    0.9
    """
    matrix = as_matrix(examples.mammography() if source is None else source, y_pred, options)
    given = {"prevalence": prevalence, "sensitivity": sensitivity, "specificity": specificity}
    state = {name: matrix.metric(name) if rate is None else rate for name, rate in given.items()}
    if not matrix.total and prevalence is None:
        state["prevalence"] = 0
    return PrevalenceExplorer(matrix, state | {"retest": retest})
