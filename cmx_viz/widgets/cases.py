"""Flip one case's truth or prediction, and watch it move to another cell."""

import math
from dataclasses import dataclass
from typing import Any, Unpack

import ipywidgets
import numpy as np

from cmx_viz import examples
from cmx_viz.core.base.messages import check_choice
from cmx_viz.core.base.options import MatrixOptions
from cmx_viz.core.base.types import Column, Label
from cmx_viz.core.evaluation.coerce import as_matrix
from cmx_viz.core.matrix.counting import read_cases
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.tally import CELLS
from cmx_viz.plots.backend.panels import PANEL_WIDTH
from cmx_viz.views.drawing import scene as marks
from cmx_viz.views.drawing import theme
from cmx_viz.views.drawing.scene import Scene
from cmx_viz.views.matrix.grid import Detail, grid_scene
from cmx_viz.views.matrix.view import MatrixView
from cmx_viz.views.meters import meters_scene, sentences_scene
from cmx_viz.widgets import controls
from cmx_viz.widgets.cells import with_cells
from cmx_viz.widgets.explorer import Explorer, Setting, State
from cmx_viz.words.arrangement import outcome
from cmx_viz.words.wording import outcome_words, remarks, upper_first, wording

MOST_CASES = 24
_SIDES = ("actual", "predicted")
_TRAY = (116, 46)
_METRICS = ("accuracy", "precision", "recall", "specificity", "f1")


@dataclass
class _Switch(controls.Control):
    """One case's class on one side. Pressed means positive."""

    case: int
    start: ConfusionMatrix

    def read(self, state: State) -> dict[str, Any]:
        return _flipped(self.start, state, self.setting, self.case)

    def show(self, state: State) -> None:
        at = self.start.classes.index(state[self.setting][self.case])
        self.widget.value = at == self.start.classes.positive
        self.widget.description = self.start.classes.names[at]
        self.widget.button_style = "primary" if self.widget.value else ""


class CasesExplorer(Explorer):
    height = 268
    actual = Setting[tuple[Label, ...]]()
    predicted = Setting[tuple[Label, ...]]()

    def __init__(self, matrix: ConfusionMatrix, actual: list[int], predicted: list[int]) -> None:
        self._start, self._case = matrix, upper_first(wording(matrix).case)
        narrow = ipywidgets.Layout(width="68px", padding="0 2px")
        centred = ipywidgets.Layout(justify_content="center", height="22px")
        switches, columns = [], []
        for case in range(len(actual)):
            name, number = f"{self._case} {case + 1}", str(case + 1)
            pair = [
                _Switch(
                    side,
                    ipywidgets.ToggleButton(tooltip=f"{name}: {side}", layout=narrow),
                    case,
                    matrix,
                )
                for side in _SIDES
            ]
            switches += pair
            heading = ipywidgets.Label(
                controls.plain(name, number) if len(name) <= 9 else number, layout=centred
            )
            columns.append(ipywidgets.VBox([heading, *(switch.widget for switch in pair)]))
        titles = [
            ipywidgets.Label("", layout=centred),
            *(ipywidgets.Label(side.title()) for side in _SIDES),
        ]
        state = {
            side: [matrix.labels[at] for at in ats]
            for side, ats in zip(_SIDES, (actual, predicted), strict=True)
        }
        super().__init__(state, switches, [controls.row(ipywidgets.VBox(titles), *columns)])

    def flip(self, number: int, side: str = "predicted") -> None:
        """Flip the "predicted" or "actual" class of the case with this number, counted from 1."""
        check_choice("side", side, _SIDES)
        check_choice("number", number, range(1, len(self.actual) + 1))
        self.set(**_flipped(self._start, self.state, side, number - 1))

    def settle(self, state: dict[str, Any], changed: State) -> None:
        classes = self._start.classes
        for side in _SIDES:
            state[side] = tuple(classes.labels[classes.index(label)] for label in state[side])
            if len(state[side]) != len(self.actual):
                raise ValueError(
                    f"{side} needs one class for each of the {len(self.actual)} cases."
                )
        pairs = enumerate(zip(self._outcomes(self.state), self._outcomes(state), strict=True))
        moves = [(case, before) for case, (before, after) in pairs if before != after]
        state["last_move"] = moves[0] if len(moves) == 1 else None

    def matrix_of(self, state: State) -> ConfusionMatrix:
        return with_cells(self._start, *map(self._outcomes(state).count, CELLS))

    def draw(self, state: State, left: Scene, right: Scene) -> None:
        matrix, outcomes = self.matrix_of(state), self._outcomes(state)
        view = MatrixView(matrix)
        scene, grid = grid_scene(view, Detail(shares=False, margins=False, tray=_TRAY))
        pitch = 21 if len(outcomes) <= 10 else 13.5
        across = int((_TRAY[0] - 6) // pitch)
        for row, column in np.ndindex(2, 2):
            here = [
                case for case, name in enumerate(outcomes) if name == view.cells[row][column].tag
            ]
            for place, case in enumerate(here):
                line, step = divmod(place, across)
                in_line = min(across, len(here) - line * across)
                x = grid.x(column) + (step - (in_line - 1) / 2) * pitch
                y = grid.y(row + 0.5) - _TRAY[1] - 3 + (line + 0.5) * pitch
                moved = state["last_move"] is not None and state["last_move"][0] == case
                fill, ink = (theme.INK, theme.PAPER) if moved else (theme.PAPER, theme.INK)
                scene.add(
                    marks.Dot(x, y, math.floor(pitch * 0.46), fill, theme.INK),
                    marks.Caption(
                        x, y, str(case + 1), pitch * 0.47, ink, True, role=f"{outcomes[case]} case"
                    ),
                )
        left.place(scene, 4, 4, PANEL_WIDTH - 8, self.height - 8)
        right.place(
            meters_scene(matrix, _METRICS, PANEL_WIDTH - 20, 30), 10, 40, PANEL_WIDTH - 20, 150
        )
        words = sentences_scene(
            [self._narration(outcomes, state["last_move"])], remarks(matrix), PANEL_WIDTH - 20
        )
        right.place(words, 10, 202, PANEL_WIDTH - 20, 62)

    def _outcomes(self, state: State) -> list[str]:
        index = self._start.classes.index
        pairs = zip(state["actual"], state["predicted"], strict=True)
        return [
            outcome(self._start, index(actual), index(predicted)) for actual, predicted in pairs
        ]

    def _narration(self, outcomes: list[str], move: tuple[int, str] | None) -> str:
        story = wording(self._start)
        if move is None:
            return f"Each circle is one {story.case}. Click a button above to flip it."
        case, before = move
        old, new = (f"{name} ({outcome_words(story, name)})" for name in (before, outcomes[case]))
        return f"{self._case} {case + 1} moved from {old} to {new}."


def _flipped(matrix: ConfusionMatrix, state: State, side: str, case: int) -> dict[str, Any]:
    labels = list(state[side])
    labels[case] = matrix.labels[1 - matrix.classes.index(labels[case])]
    return {side: labels}


def explore_cases(
    source: Any = None, y_pred: Column = None, **options: Unpack[MatrixOptions]
) -> CasesExplorer:
    """Flip single cases of a small two-class problem (24 at most). By default, ten days of rain.

    Its settings are ``actual`` and ``predicted``; ``flip`` does what a click does.

    Examples
    --------
    >>> explorer = cmx.explore_cases()
    >>> explorer.flip(3)
    >>> explorer.matrix.recall
    0.8
    """
    if source is None:
        rain = examples.rain().relabel(pos_label=options.get("pos_label"))
        source, y_pred = examples.rain_days().values()
        options = {"pos_label": rain.pos_label, "story": rain.story, **options}
    cases = None if y_pred is None else read_cases(source, y_pred, options)
    matrix = as_matrix(source, None, options) if cases is None else cases.matrix
    matrix.classes.require_positive("explore_cases")
    if matrix.basis != "counted" or not 0 < matrix.total <= MOST_CASES:
        raise ValueError(
            f"explore_cases shows 1 to {MOST_CASES} whole cases, one by one. For more, or for "
            "weights, use cmx.explore_counts or cmx.explore_errors."
        )
    if cases is None or options.get("counts") is not None:
        actual, predicted = (classes.repeat(matrix.pairs.amounts) for classes in matrix.pairs[:2])
    else:
        actual, predicted = cases.actual, cases.predicted
    return CasesExplorer(matrix, actual.tolist(), predicted.tolist())
