"""The controls that take an answer, for each kind of question."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w

from cmx_viz.html.markup import render
from cmx_viz.teach.calculation import Calculation
from cmx_viz.teach.cells import FillIn
from cmx_viz.teach.choice import Choice
from cmx_viz.teach.question import Mark
from cmx_viz.widgets.controls import button, plain
from cmx_viz.words.arrangement import Arrangement, outcome

Submit = Callable[[Any], Mark]


def number_box(question: Calculation, submit: Submit) -> list[w.Widget]:
    box = w.Text(
        description="Answer",
        placeholder=question.example,
        continuous_update=False,  # So that Enter sends it, and typing does not.
        style={"description_width": "initial"},
        layout={"width": "17em"},
    )
    box.observe(lambda change: change.new.strip() and submit(change.new), "value")
    return [box, button("Check", lambda: submit(box.value), button_style="primary")]


def option_rows(question: Choice, submit: Submit) -> w.Widget:
    """A button and a line of text for each option. Radio buttons cannot wrap long lines."""

    def row(letter: str, option: str) -> w.HBox:
        def choose() -> None:
            is_right = submit(option).correct
            pick.description = f"{letter} {'✓' if is_right else '✗'}"
            pick.button_style = "primary" if is_right else "warning"

        layout = {"width": "4em", "flex": "none"}
        pick = button(letter, choose, tooltip=str(option), layout=layout)
        return w.HBox([pick, _text(option)], layout={"align_items": "center"})

    return w.VBox([row(letter, option) for letter, option in question.lettered.items()])


def count_grid(question: FillIn, submit: Submit) -> tuple[w.Widget, w.Button]:
    arranged = Arrangement.of(question.matrix, question.layout)
    down, across = arranged.titles
    boxes = {}
    grid = [_text(""), *(_text(name, lead=across) for name in arranged.column_names)]
    for row, name in enumerate(arranged.row_names):
        grid.append(_text(name, lead=down))
        for column, other in enumerate(arranged.column_names):
            # The label is for screen readers: the headings already say it to the eye.
            box = w.Text(
                description=plain(
                    f"{down} {name}, {across} {other}", f"Row {row + 1}, column {column + 1}"
                ),
                placeholder="count",
                style={"description_width": "0"},
                layout={"width": "auto"},
            )
            boxes[outcome(question.matrix, *arranged.classes_at(row, column))] = box
            grid.append(box)
    layout = {"grid_template_columns": "auto 9em 9em", "align_items": "center", "width": "auto"}
    check = button(
        "Check",
        lambda: submit({cell: box.value for cell, box in boxes.items()}),
        button_style="primary",
    )
    return w.HBox([w.GridBox(grid, layout=layout)]), check


def _text(text: str, lead: str = "") -> w.HTML:
    return w.HTML(render("quiz_label.html", text=text, lead=lead))
