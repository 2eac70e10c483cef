"""The labels and totals of a finished table, such as ``pd.crosstab`` gives."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from cmx_viz.core.inputs.coded import read_labels
from cmx_viz.core.inputs.containers import column_names, is_a
from cmx_viz.core.inputs.frames import is_default
from cmx_viz.core.inputs.inconclusive import undecided
from cmx_viz.core.inputs.pairs import Pairs
from cmx_viz.core.inputs.resolve import Resolved, Seen, read_listed, resolve
from cmx_viz.core.inputs.spelling import folded, tidy
from cmx_viz.core.messages import listing
from cmx_viz.core.notes import Note, Notes
from cmx_viz.core.types import Array, Label, Layout

_TOTALS = {"all", "total", "totals", "sum", "grand total", "row total", "column total"}
_ROW_HEADINGS = {"actual", "y_true", "truth", "label", "index", "row_0", "unnamed: 0"}


def read_crosstab(
    frame: Any, amounts: Array, layout: Layout | None, **naming: Any
) -> tuple[Array, Resolved]:
    """The square table, actual classes in rows, from amounts that already face that way."""
    axes = [frame.index, _header(frame)][:: -1 if layout == "clinical" else 1]
    if any(axis.nlevels > 1 for axis in axes):
        raise ValueError("The table has several levels of labels. Keep one, with .droplevel().")
    if layout is None and [("pred" in str(axis.name).lower()) for axis in axes] == [True, False]:
        raise ValueError(
            f"The table's rows are named {axes[0].name!r}, but rows are read as the actual "
            "classes. Turn it round with cmx.from_table(table.T), or confirm with layout='sklearn'."
        )
    height, width = _size_without_totals(axes, amounts)
    columns = []
    for axis, role in (
        (axes[0][:height], "The actual side"),
        (axes[1][:width], "the predicted side"),
    ):
        coded = read_labels(axis.infer_objects(), role)
        if (gaps := coded.gaps()) is not None and gaps.any():
            raise ValueError("A row or column of the table has no label. Name it or drop it.")
        columns.append(Seen(coded, coded.used()))
    undecided(columns[0], columns[1], "raise", naming["labels"] is not None)
    resolved = resolve(columns, **naming)
    lookups = [s.column.lookup(lookup) for s, lookup in zip(columns, resolved.lookups, strict=True)]
    table = Pairs.of(amounts[:height, :width]).moved(*lookups).table(len(resolved.classes))
    if layout and len(resolved.classes) == 2 and resolved.classes.positive is None:
        written = max(lookups, key=len)
        positive = int(written[-1 if layout == "sklearn" else 0])
        resolved = replace(resolved, classes=replace(resolved.classes, positive=positive))
    if (height, width) != amounts.shape:
        resolved = replace(
            resolved, notes=(*resolved.notes, Note("The totals were left out.", routine=True))
        )
    return table, resolved


def has_row_labels(table: Any) -> bool:
    if not is_a(table, "pandas", "DataFrame"):
        return False
    # Rows 0, 1 beside columns 1, 0 are labels, though they look like a plain numbering.
    return not _is_unnamed(table.index) or _is_shuffle(table.columns, table.index)


def column_labels(table: Any, amounts: Array, labels: Iterable[Label] | None) -> list[Label] | None:
    """The classes of a table that has no row labels: those given, or its column names."""
    names = column_names(table)
    listed = None if labels is None else read_listed(labels)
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


def doubts(table: Array) -> Notes:
    """Signs that a square table holds something other than cases, though nothing proves it."""
    if (
        len(table) > 2
        and table[-1, -1]
        and _last_is_sum(table).all()
        and _last_is_sum(table.T).all()
    ):
        return (Note("The last class holds the sums of the others. If it is totals, remove it."),)
    for axis, side in ((1, "row"), (0, "column")) if table.dtype.kind == "f" else ():
        if any(np.allclose(table.sum(axis), whole, rtol=0.011) for whole in (1, 100)):
            text = f"Each {side} adds up to 100%, so class sizes are lost and most metrics mislead."
            return (Note(f"{text} Give counts instead."),)
    return ()


def _header(frame: Any) -> Any:
    rows, columns = frame.index, frame.columns
    numbered = rows.dtype.kind in "iuf"
    # Columns that were never named are not the classes 0 and 1: they follow the rows.
    if not numbered and len(rows) == len(columns) and _is_unnamed(columns):
        return rows.rename(None)
    # A file's header is always text, even above the same codes that label its rows.
    if numbered and columns.inferred_type == "string":
        with suppress(ValueError):
            return columns.astype(rows.dtype)
    return columns


def _is_unnamed(axis: Any) -> bool:
    return axis.name is None and is_default(axis)


def _is_shuffle(first: Iterable[Label], second: Iterable[Label]) -> bool:
    one, other = ([tidy(label) for label in labels] for labels in (first, second))
    return one != other and set(one) == set(other)


def _last_is_sum(rows: Array) -> Array:
    tolerance = 1e-5 if rows.dtype.kind == "f" else 0
    return np.asarray(np.abs(rows[-1] - rows[:-1].sum(axis=0)) <= tolerance * rows[-1])


def _size_without_totals(axes: list[Any], amounts: Array) -> tuple[int, int]:
    """The last row and column are totals only if both their names and their sums say so."""
    named = [len(axis) > 1 and folded(tidy(axis[-1])) in _TOTALS for axis in axes]
    sums = [_last_is_sum(side) for side in compress((amounts, amounts.T), named)]
    agree = np.concatenate([np.ones(0, bool), *sums])
    if agree.all():
        return len(axes[0]) - named[0], len(axes[1]) - named[1]
    if not all(named) or (agree.mean() >= 0.5 and amounts[-1, -1] == amounts.max()):
        raise ValueError(
            f"{axes[named.index(True)][-1]!r} looks like totals, but not all of its numbers are "
            "the sums of the others. Correct the counts, or drop the totals first. If it is a "
            "class, pass table.to_numpy() with labels=."
        )
    return len(axes[0]), len(axes[1])
