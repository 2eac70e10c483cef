"""The widgets that take an answer, for each kind of form."""

from collections.abc import Callable
from typing import Any, TypeAlias

import ipywidgets as w

from cmx_viz.html.markup import render
from cmx_viz.teach.forms import CountGrid, Form, NumberBox, OptionList
from cmx_viz.teach.question import Mark
from cmx_viz.widgets.stock import WHOLE_LABEL, button, plain

Submit: TypeAlias = Callable[[Any], Mark]


def form_rows(form: Form, submit: Submit, help_button: w.Button) -> list[w.Widget]:
    """Lay out a form. Its last row ends with the help button."""
    match form:
        case NumberBox():
            box = _number_box(form, submit)
            return [_last_row(box, _check(lambda: submit(box.value)), help_button)]
        case OptionList(options):
            rows = [_option_row(letter, option, submit) for letter, option in options.items()]
            return [w.VBox(rows), _last_row(help_button)]
        case CountGrid():
            grid, boxes = _count_grid(form)
            check = _check(lambda: submit({cell: box.value for cell, box in boxes.items()}))
            return [grid, _last_row(check, help_button)]


def _number_box(form: NumberBox, submit: Submit) -> w.Text:
    def entered(_: object) -> None:
        if box.value.strip():
            submit(box.value)

    box = w.Text(
        description="Answer",
        placeholder=form.placeholder,
        continuous_update=False,  # So that Enter sends it, and typing does not.
        style=WHOLE_LABEL,
        layout={"width": "17em"},
    )
    box.observe(entered, "value")
    return box


def _option_row(letter: str, option: str, submit: Submit) -> w.HBox:
    """Make a button and a line of text, since radio buttons cannot wrap long lines."""

    def choose() -> None:
        is_right = submit(option).correct
        pick.description = f"{letter} {'✓' if is_right else '✗'}"
        pick.button_style = "primary" if is_right else "warning"

    pick = button(letter, choose, tooltip=str(option), layout={"width": "4em", "flex": "none"})
    return w.HBox([pick, _text(option)], layout={"align_items": "center"})


def _count_grid(form: CountGrid) -> tuple[w.Widget, dict[str, w.Text]]:
    """Make the grid, and give its boxes by cell too."""
    boxes = {}
    grid = [_text(""), *(_text(name, lead=form.column_title) for name in form.column_names)]
    for row, row_name in enumerate(form.row_names):
        grid.append(_text(row_name, lead=form.row_title))
        for column, column_name in enumerate(form.column_names):
            # The label is for screen readers: the headings already say it to the eye.
            label = f"{form.row_title} {row_name}, {form.column_title} {column_name}"
            box = w.Text(
                description=plain(label, otherwise=f"Row {row + 1}, column {column + 1}"),
                placeholder="count",
                style={"description_width": "0"},
                layout={"width": "auto"},
            )
            boxes[form.cells[row][column]] = box
            grid.append(box)
    layout = {"grid_template_columns": "auto 9em 9em", "align_items": "center", "width": "auto"}
    return w.HBox([w.GridBox(grid, layout=layout)]), boxes


def _check(action: Callable[[], Mark]) -> w.Button:
    return button("Check", action, button_style="primary")


def _last_row(*widgets: w.Widget) -> w.HBox:
    return w.HBox(widgets, layout={"flex_flow": "row wrap", "margin": "6px 0 0 0"})


def _text(text: str, lead: str = "") -> w.HTML:
    return w.HTML(render("quiz_label.html", text=text, lead=lead))
