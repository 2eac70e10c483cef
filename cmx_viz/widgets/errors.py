"""Pick a cell of any matrix, and page through the rows behind it."""

from typing import Any, Unpack

import numpy as np

from cmx_viz import examples
from cmx_viz.core.base.messages import check_whole, quantity
from cmx_viz.core.base.options import MatrixOptions
from cmx_viz.core.base.story import Story
from cmx_viz.core.base.types import Array, Column, Label
from cmx_viz.core.inputs.columns.containers import rereadable
from cmx_viz.core.matrix.counting import Cases, read_cases
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.plots.backend.panels import PANEL_WIDTH, Panels
from cmx_viz.views.drawing import lettering, theme
from cmx_viz.views.drawing import scene as marks
from cmx_viz.views.drawing.scene import Scene
from cmx_viz.views.matrix.fitting import matrix_scene
from cmx_viz.views.matrix.grid import NO_MARGINS
from cmx_viz.views.matrix.view import MatrixView
from cmx_viz.widgets import controls, exhibits
from cmx_viz.widgets.explorer import Explorer, Setting, State
from cmx_viz.words import numbers
from cmx_viz.words.arrangement import outcome
from cmx_viz.words.matrices import confusion_rows
from cmx_viz.words.wording import outcome_words, quoted, remarks, wording

_LISTED = 20


class _Largest(controls.Control):
    """A menu of the largest errors, which sets both classes at once."""

    def read(self, state: State) -> dict[str, Any]:
        return dict(zip(("actual", "predicted"), self.widget.value or (), strict=False))

    def show(self, state: State) -> None:
        cell = state["actual"], state["predicted"]
        self.widget.value = cell if any(cell == value for _, value in self.widget.options) else ()


class ErrorsExplorer(Explorer):
    height = 320
    actual = Setting[Label]()
    predicted = Setting[Label]()
    page = Setting[int]()

    def __init__(self, cases: Cases, shown: exhibits.Exhibits) -> None:
        matrix = cases.matrix
        self._cases, self._exhibits = cases, shown
        self._cell_of_row = cases.actual * len(matrix) + cases.predicted
        room = PANEL_WIDTH - 8, self.height - 8
        picture, self._grid = matrix_scene(MatrixView(matrix), room, NO_MARGINS, remarks(matrix))
        self._still = Scene(PANEL_WIDTH, self.height)
        self._inset = self._still.place(picture, 4, 4, *room)

        worst = matrix.top_confusions(_LISTED)
        cells = [(confusion.actual, confusion.predicted) for confusion in worst]
        names = [
            f"{actual} → {predicted} ({count}, {share})"
            for actual, predicted, count, share in confusion_rows(worst)
        ]
        menu = controls.choice(
            "largest", "Largest errors", [*zip(names, cells, strict=True), ("–", ())], 260
        )
        classes = list(zip(matrix.classes.names, matrix.labels, strict=True))
        menus = [_Largest(menu.setting, menu.widget)]
        sides = [
            controls.choice(side, side.title(), classes, 180) for side in ("actual", "predicted")
        ]
        pager = [
            controls.button("Previous", lambda: self.set(page=max(1, self.page - 1))),
            controls.button("Next", lambda: self.set(page=self.page + 1)),
        ]
        actual, predicted = cells[0] if cells else (matrix.labels[0],) * 2
        state = {"actual": actual, "predicted": predicted, "page": 1}
        super().__init__(state, [*menus, *sides], [controls.row(*menus, *sides, *pager)])

    @property
    def rows(self) -> Array:
        """The positions in the input of all the rows behind the chosen cell."""
        return self._rows(self.state)

    def settle(self, state: dict[str, Any], changed: State) -> None:
        labels = self._cases.matrix.labels
        state["actual"], state["predicted"] = (labels[at] for at in self._cell(state))
        wanted = check_whole("page", changed.get("page", 1))
        state["page"] = min(wanted, self._pages(self._rows(state)))

    def matrix_of(self, state: State) -> ConfusionMatrix:
        return self._cases.matrix

    def draw_still(self, panels: Panels) -> None:
        panels.paint([self._still])

    def draw(self, state: State, left: Scene, right: Scene) -> None:
        matrix, (row, column), rows = self._cases.matrix, self._cell(state), self._rows(state)
        width, height = (
            max(side / len(matrix), 9) for side in (self._grid.width, self._grid.height)
        )
        x, y = self._grid.x(column), self._grid.y(row)
        ring = Scene(
            0,
            0,
            marks=[
                marks.Box(
                    x - width / 2,
                    y - height / 2,
                    width,
                    height,
                    radius=3,
                    edge="#000000",
                    edge_width=2.5,
                )
            ],
        )
        left.add(self._inset._replace(scene=ring))
        left.description = f"{self._still.description} The chosen cell is outlined."

        story, name = wording(matrix), outcome(matrix, row, column)
        actual = quoted(matrix.classes.names[row])
        predicted = quoted(matrix.classes.predicted_names[column])
        heading = f"Actual {actual}, predicted {predicted}" + (
            f" ({outcome_words(story, name)})" if name else ""
        )
        counts = numbers.out_of(matrix[row, column], matrix.tally.actual.item(row))
        where = f"{quantity(len(rows), 'row')}, page {state['page']:,} of {self._pages(rows):,}"
        detail = f"{counts} {story.cases} of the class. {where}."
        right.description = f"{heading}. {detail}"
        right.add(
            marks.Caption(
                10,
                22,
                lettering.clipped(heading, exhibits.WIDTH, 11, 2, True),
                11,
                bold=True,
                align="left",
                role="cell",
            ),
            marks.Caption(
                10,
                46,
                detail,
                lettering.fitted(detail, exhibits.WIDTH, 9.5),
                theme.SOFT_INK,
                align="left",
                role="count",
            ),
        )
        start = (state["page"] - 1) * self._exhibits.per_page
        page = self._exhibits.scene(rows[start : start + self._exhibits.per_page])
        right.place(page, 10, 62, exhibits.WIDTH, exhibits.HEIGHT)

    def _cell(self, state: State) -> tuple[int, int]:
        index = self._cases.matrix.classes.index
        return index(state["actual"], "actual="), index(state["predicted"], "predicted=")

    def _rows(self, state: State) -> Array:
        row, column = self._cell(state)
        return self._cases.positions.compress(
            self._cell_of_row == row * len(self._cases.matrix) + column
        )

    def _pages(self, rows: Array) -> int:
        return max(1, int(np.ceil(len(rows) / self._exhibits.per_page)))


def explore_errors(
    y_true: Column = None,
    y_pred: Column = None,
    *,
    images: Any = None,
    text: Column = None,
    **options: Unpack[MatrixOptions],
) -> ErrorsExplorer:
    """Page through the rows behind any cell. By default, simulated smudged digits.

    Its settings are ``actual``, ``predicted`` and ``page``; ``rows`` has the cell's positions.

    Parameters
    ----------
    images
        A picture for each row: arrays, PIL images or file paths.
    text
        A text for each row. With neither, the columns of ``data`` are shown.

    Examples
    --------
    >>> explorer = cmx.explore_errors(list("aabbb"), list("abaab"), text=list("vwxyz"))
    >>> explorer.actual, explorer.predicted, explorer.rows.tolist()
    ('b', 'a', [2, 3])
    """
    if y_true is None:
        y_true, y_pred, images = examples.smudged_digits()
        options = {"story": Story(case="image", source="Simulated data."), **options}
    if y_pred is None:
        raise TypeError(
            "explore_errors shows the rows behind each cell, which a matrix no longer has. "
            "Give the two columns: cmx.explore_errors(y_true, y_pred)."
        )
    y_true, images, text = map(rereadable, (y_true, images, text))
    cases = read_cases(y_true, y_pred, options)
    return ErrorsExplorer(
        cases, exhibits.Exhibits(y_true, images, text, options.get("data"), cases.given)
    )
