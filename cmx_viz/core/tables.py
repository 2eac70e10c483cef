"""From counts, rates or a finished table to a matrix."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, get_args

import numpy as np

from cmx_viz.core.classes import UNNAMED_PAIR, Classes
from cmx_viz.core.inputs.containers import column_names
from cmx_viz.core.inputs.crosstab import column_labels, doubts, has_row_labels, read_crosstab
from cmx_viz.core.inputs.numeric import check_amounts, exact_counts, is_whole, read_numbers
from cmx_viz.core.inputs.resolve import read_listed, read_names
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.messages import check_choice, check_number
from cmx_viz.core.notes import Note
from cmx_viz.core.story import Story
from cmx_viz.core.types import Array, Basis, DisplayLabels, Label, Layout


def from_counts(
    *,
    tp: float,
    fn: float,
    fp: float,
    tn: float,
    labels: Iterable[Label] | None = None,
    display_labels: DisplayLabels | None = None,
    pos_label: Label = None,
    story: Story | None = None,
) -> ConfusionMatrix:
    """A two-class matrix from its four cells, stored as ``[[tn, fp], [fn, tp]]``.

    ``labels`` gives the negative class and then the positive one, unless ``pos_label`` or their
    own meaning says otherwise.

    Examples
    --------
    >>> cmx.from_counts(tp=3, fn=2, fp=1, tn=4, labels=["No rain", "Rain"]).accuracy
    0.7
    """
    for name, count in {"tp": tp, "fn": fn, "fp": fp, "tn": tn}.items():
        check_number(name, count)
    table, basis = _read_amounts([[tn, fp], [fn, tp]])
    classes = UNNAMED_PAIR if labels is None else Classes.of(read_listed(labels), ordered=True)
    if len(classes) != 2:
        raise ValueError("labels= takes two classes, the negative first: labels=['well', 'ill'].")
    classes = classes.with_names(read_names(display_labels)).with_positive(pos_label)
    if classes.positive == 0:
        classes = classes.against_rest(0)
    return ConfusionMatrix(table, replace(classes, positive=1), basis, story)


def from_rates(
    *,
    sensitivity: float,
    specificity: float,
    prevalence: float,
    total: float = 1000,
    labels: Iterable[Label] | None = None,
    display_labels: DisplayLabels | None = None,
    pos_label: Label = None,
    story: Story | None = None,
) -> ConfusionMatrix:
    """The counts expected among ``total`` cases, unrounded. They are not a sample.

    Examples
    --------
    >>> round(cmx.from_rates(sensitivity=0.9, specificity=0.91, prevalence=0.01).ppv, 4)
    0.0917
    """
    ill = check_number("total", total, 1) * check_number("prevalence", prevalence, 0, 1)
    tp = ill * check_number("sensitivity", sensitivity, 0, 1)
    tn = (total - ill) * check_number("specificity", specificity, 0, 1)
    naming: dict[str, Any] = {"labels": labels, "display_labels": display_labels, "story": story}
    matrix = from_counts(
        tp=tp, fn=ill - tp, fp=total - ill - tn, tn=tn, pos_label=pos_label, **naming
    )
    note = Note("Expected counts from rates, not observed ones.")
    return replace(matrix, table=matrix.table.astype(float), basis="expected", notes=(note,))


def from_table(
    table: Any,
    *,
    labels: Iterable[Label] | None = None,
    display_labels: DisplayLabels | None = None,
    pos_label: Label = None,
    layout: Layout | None = None,
    story: Story | None = None,
) -> ConfusionMatrix:
    """A matrix from counts that are already in a table.

    Parameters
    ----------
    table
        Nested lists, an array, or a DataFrame such as ``pd.crosstab(actual, predicted)``. A
        DataFrame is aligned by label, and its totals are dropped.
    labels
        The classes, in the order of the table's rows.
    layout
        How the table is written. "sklearn" and "positive-first" have the actual classes in rows,
        with the positive class last or first. "clinical" has the test result in rows, positive
        first. Left out, rows are actual and the position of a class says nothing.

    Examples
    --------
    >>> cmx.from_table([[119, 15], [56, 893]], layout="clinical").sensitivity
    0.68
    """
    check_choice("layout", layout, (*get_args(Layout), None))
    naming: dict[str, Any] = {"display_labels": read_names(display_labels), "pos_label": pos_label}
    amounts, basis = _read_amounts(table)
    if layout == "clinical":
        amounts = amounts.T
    if has_row_labels(table):
        amounts, resolved = read_crosstab(table, amounts, layout, labels=labels, **naming)
        notes = resolved.notes + doubts(amounts)
        return ConfusionMatrix(amounts, resolved.classes, basis, story, notes)

    height, width = amounts.shape
    labels = column_labels(table, amounts, labels)
    listed = labels or list(range(height))
    if not height == width == len(listed):
        raise ValueError(
            f"The table is {height} by {width}, for {len(listed)} classes. It needs a row and a "
            "column for each class and no totals, unless it is a DataFrame labelled on both sides."
        )
    classes = Classes.of(listed, ordered=labels is not None)
    if labels is None and height == 2:
        classes = UNNAMED_PAIR if layout else replace(classes, positive=None)
        if layout and layout != "sklearn":
            if pos_label is not None:
                raise ValueError(
                    f"layout={layout!r} already says that the first class is positive. Leave out "
                    "pos_label=, or name the classes in the table's order with labels=."
                )
            amounts = amounts[::-1, ::-1]
            if isinstance(naming["display_labels"], list):
                naming["display_labels"].reverse()
    classes = classes.with_names(naming["display_labels"]).with_positive(pos_label)
    if labels is not None and height == 2 and layout:
        classes = _positive_by_layout(classes, layout)
    return ConfusionMatrix(np.array(amounts, order="C"), classes, basis, story, doubts(amounts))


def _positive_by_layout(classes: Classes, layout: Layout) -> Classes:
    if classes.positive is None:
        return replace(classes, positive=int(layout == "sklearn"))
    if layout != "sklearn" and classes.positive != 0:
        raise ValueError(
            f"layout={layout!r} has the positive class first, but labels= has it second. List the "
            f"classes in the table's order: labels={list(classes.labels[::-1])!r}."
        )
    return classes


def _read_amounts(table: Any) -> tuple[Array, Basis]:
    try:
        amounts = read_numbers(table, "The table").array
    except ValueError as error:
        if column_names(table) is None:
            raise
        hint = "If its first column holds the classes, use pd.read_csv(..., index_col=0)."
        raise ValueError(f"{error} {hint}") from None
    if len(np.shape(table)) != 2 or not amounts.size:
        raise ValueError(
            "A table has rows and columns, as in [[4, 1], [2, 3]]. For two columns of labels, "
            "give both: cmx.confusion_matrix(y_true, y_pred)."
        )
    amounts = amounts.reshape(len(amounts), -1)
    check_amounts(amounts, "The table")
    if is_whole(amounts):
        return exact_counts(amounts, "the table"), "counted"
    return amounts.astype(float), "weighted"
