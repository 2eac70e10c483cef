"""The labels of a finished table, such as ``pd.crosstab`` gives."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from cmx_viz.core.base.classes import Classes
from cmx_viz.core.base.messages import listing
from cmx_viz.core.base.notes import Note, Notes
from cmx_viz.core.base.spelling import as_number, folded, tidy
from cmx_viz.core.base.types import Array, Ignore, Label, Layout
from cmx_viz.core.inputs.columns.coded import Coded, read_labels
from cmx_viz.core.inputs.columns.containers import column_names, is_a
from cmx_viz.core.inputs.columns.frames import is_default
from cmx_viz.core.inputs.columns.pairs import Pairs
from cmx_viz.core.inputs.labels.inconclusive import read_pair
from cmx_viz.core.inputs.labels.listed import read_ignored, read_listed
from cmx_viz.core.inputs.labels.seen import Seen

_ROW_HEADINGS = {"actual", "y_true", "truth", "label", "index", "row_0", "unnamed: 0"}


def read_crosstab(
    axes: list[Any], amounts: Array, layout: Layout | None, ignore: Ignore, **naming: Any
) -> tuple[Array, Classes, Notes]:
    """The square table, from the labels and amounts of one whose rows are the actual classes."""
    actual, predicted = (
        _read_axis(axis, role, naming["labels"] or ())
        for axis, role in zip(axes, ("The actual side", "the predicted side"), strict=True)
    )
    notes: Notes = ()
    if ignored := read_ignored(ignore):
        actual, marked = actual.ignoring(ignored)
        lost = amounts[marked].sum().item()
        notes = (Note(f"Cases ignored for a truth of {listing(ignored)}", lost),) if lost else ()
        # A column that held only those cases goes with them.
        left = np.asarray(amounts[~marked].any(axis=0) | ~amounts[marked].any(axis=0))
        actual, predicted, amounts = actual[~marked], predicted[left], amounts[~marked][:, left]
    sides = [
        Seen(column, column.used(), np.bincount(column.positions(), amounts.sum(axis=axis)))
        for column, axis in ((actual, 1), (predicted, 0))
    ]
    reading = read_pair(sides[0], sides[1], **naming)
    table, read = reading.table(Pairs.of(amounts).moved(actual.positions(), predicted.positions()))
    classes = reading.classes
    if layout and len(classes) == 2 and classes.positive is None:
        lookups = (
            c.lookup(one) for c, one in zip((actual, predicted), reading.lookups, strict=True)
        )
        written = max(lookups, key=len)
        classes = replace(classes, positive=int(written[-1 if layout == "sklearn" else 0]))
    return table, classes, notes + read


def axes_of(frame: Any) -> list[Any]:
    """The labels of the rows and of the columns, one level each."""
    rows, columns = _one_level(frame.index), _one_level(frame.columns)
    # Columns that were never named are not the classes 0 and 1: they follow the rows.
    if rows.dtype.kind not in "iuf" and len(rows) == len(columns) and _is_unnamed(columns):
        return [rows, rows.rename(None)]
    # A file's header is always text, even above the same codes that label its rows.
    if rows.dtype.kind in "iuf" and columns.inferred_type == "string":
        columns = columns.map(as_number)
    return [rows, columns]


def _one_level(axis: Any) -> Any:
    """A heading that spans the classes, as in a header of two rows, names the axis."""
    if axis.nlevels == 1:
        return axis
    outer = {str(label) for labels in axis for label in labels[:-1]}
    headings = [label for label in outer if not label.startswith("Unnamed:") and label != "nan"]
    if len(headings) > 1 or not (inner := axis.get_level_values(-1)).is_unique:
        raise ValueError("The table has several levels of labels. Keep one, with .droplevel().")
    return inner.rename(headings[0] if headings else inner.name)


def _read_axis(axis: Any, role: str, listed: Iterable[Label]) -> Coded:
    coded = read_labels(axis.infer_objects(), role)
    if (gaps := coded.gaps(list(listed))) is not None and gaps.any():
        raise ValueError("A row or column of the table has no label. Name it or drop it.")
    return coded


def has_row_labels(table: Any) -> bool:
    if not is_a(table, "pandas", "DataFrame"):
        return False
    # Rows 0, 1 beside columns 1, 0 are labels, though they look like a plain numbering.
    return not _is_unnamed(table.index) or _is_shuffle(table.columns, table.index)


def column_labels(table: Any, amounts: Array, listed: list[Label] | None) -> list[Label] | None:
    """The classes of a table that has no row labels: those given, or its column names."""
    names = column_names(table)
    if names is None or names == list(range(len(names))):
        return listed
    in_first_column = {str(tidy(value)) for value in amounts[:, 0]}
    repeats_names = len(names) > 2 and in_first_column >= set(map(str, names[1:]))
    if repeats_names or folded(tidy(names[0])) in _ROW_HEADINGS:
        raise ValueError(
            f"The table's first column, {names[0]!r}, seems to hold classes and not counts. Make "
            f"it the index of a pandas frame: table.set_index({names[0]!r}). For one row per pair "
            "of classes, use cmx.confusion_matrix('actual', 'predicted', counts='n', data=table)."
        )
    if listed is not None and _is_shuffle(listed, names):
        raise ValueError(
            f"The table's columns are in the order {listing(names)}, but labels= has another. "
            "Leave labels= out, and reorder the matrix afterwards with .zoom(labels)."
        )
    return listed or read_listed(names)


def _is_unnamed(axis: Any) -> bool:
    return axis.name is None and is_default(axis)


def _is_shuffle(first: Iterable[Label], second: Iterable[Label]) -> bool:
    one, other = ([tidy(label) for label in labels] for labels in (first, second))
    return one != other and set(one) == set(other)
