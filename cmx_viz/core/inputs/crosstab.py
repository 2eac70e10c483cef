"""A pandas table that is labelled on both sides."""

from dataclasses import replace
from typing import Any

import numpy as np

from cmx_viz.core.inputs.coded import read_labels
from cmx_viz.core.inputs.inconclusive import undecided
from cmx_viz.core.inputs.pairs import Pairs
from cmx_viz.core.inputs.resolve import Resolved, Seen, resolve
from cmx_viz.core.inputs.spelling import folded, tidy
from cmx_viz.core.notes import Note
from cmx_viz.core.types import Array, Layout

_TOTALS = {"all", "total", "totals", "sum", "grand total", "row total", "column total"}


def read_crosstab(
    frame: Any, amounts: Array, layout: Layout | None, **naming: Any
) -> tuple[Array, Resolved]:
    """The square table, actual classes in rows, from amounts that already face that way."""
    axes = [frame.columns, frame.index] if layout == "clinical" else [frame.index, frame.columns]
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
    if (height, width) != amounts.shape:
        resolved = replace(resolved, notes=(*resolved.notes, Note("The totals were left out.")))
    return table, resolved


def _size_without_totals(axes: list[Any], amounts: Array) -> tuple[int, int]:
    """The last row and column are totals only if both their names and their sums say so."""
    named = [len(axis) > 1 and folded(tidy(axis[-1])) in _TOTALS for axis in axes]
    sums = [
        side[-1] == side[:-1].sum(axis=0)
        if side.dtype.kind == "i"
        else np.isclose(side[-1], side[:-1].sum(axis=0), atol=0)
        for side, is_named in zip((amounts, amounts.T), named, strict=True)
        if is_named
    ]
    agree = np.concatenate([np.ones(0, bool), *sums])
    if agree.all():
        return len(axes[0]) - named[0], len(axes[1]) - named[1]
    if not all(named) or (agree.mean() >= 0.5 and amounts[-1, -1] == amounts.max()):
        raise ValueError(
            f"{axes[named.index(True)][-1]!r} looks like totals, but not all of its numbers are the "
            "sums of the others. Correct the counts, or drop the totals first. If it is a class, "
            "pass table.to_numpy() with labels=."
        )
    return len(axes[0]), len(axes[1])
