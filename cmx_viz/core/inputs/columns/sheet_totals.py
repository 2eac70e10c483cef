"""Rows of a sheet that hold its totals, and so are not cases."""

import re
from collections.abc import Collection, Mapping
from functools import reduce
from typing import Any

import numpy as np

from cmx_viz.core.base.spelling import as_number, folded, tidy
from cmx_viz.core.base.types import Array, Label
from cmx_viz.core.inputs.columns.coded import Coded
from cmx_viz.core.inputs.columns.frames import cells_of_row
from cmx_viz.core.inputs.columns.numeric import Numeric

_SURELY_TOTALS = re.compile(r"(grand |row |column )?totals?( ?\(.*\))?:?|overall:?")
# These may also be ordinary values.
_PERHAPS_TOTALS = re.compile(r"(all|sum):?")


def names_totals(value: object, *, for_certain: bool = False) -> bool:
    if not isinstance(value, str):
        return False
    text = str(folded(tidy(value)))
    is_possible = not for_certain and _PERHAPS_TOTALS.fullmatch(text)
    return bool(is_possible or _SURELY_TOTALS.fullmatch(text))


def rows_of_totals(
    columns: Mapping[str, Coded | Numeric],
    weights: Array | None,
    sheet: Any,
    last: int,
    listed: Collection[Label],
) -> Array | None:
    """The rows whose name and sums both say that they are totals. With only one, it asks.

    ``last`` is the last row that is not empty, and ``sheet`` is the table that the columns are in.
    """
    coded = [column for column in columns.values() if isinstance(column, Coded)]
    ends = [as_number(tidy(column.value_at(last))) for column in coded]
    if weights is not None and (margins := _margins(coded, weights, listed)) is not None:
        return margins
    cells = (*ends, *cells_of_row(sheet, last, names_totals))
    words = [cell for cell in cells if names_totals(cell) and cell not in listed]
    is_named = any(names_totals(word, for_certain=weights is None) for word in words)
    # 2 is the next code after 0 and 1, so only a larger number stands out as a sum.
    is_large = any(isinstance(end, int) and end > 2 for end in ends)
    if not last or not (words or is_large):
        return None
    is_summed = _holds_sums(coded, ends, weights, last)
    is_alone = all(_is_only_in(c, last) for c, end in zip(coded, ends, strict=True) if end in words)
    if words and is_summed and is_alone:
        return np.asarray(np.arange(len(coded[0])) == last)
    is_largest = weights is None or not (weights[:last] >= weights[last]).any()
    if ((is_summed and is_large) or (is_named and is_alone and is_largest)) and not all(
        end in listed for end in ends
    ):
        doubt = "its numbers are not the sums of the others" if is_named else "it is not named so"
        raise ValueError(
            f"The row at position {last} (counting from 0) may hold totals, but {doubt}. If it "
            f"does, cut it off, as with data[:{last}]. If it is a case, list the classes in "
            "labels=."
        )
    return None


def _margins(coded: list[Coded], weights: Array, listed: Collection[Label]) -> Array | None:
    """Among grouped rows, those whose class is named as a total and whose count is one."""
    positions = [
        [at for at, v in enumerate(c.words) if names_totals(v) and tidy(v) not in listed]
        for c in coded
    ]
    if not any(positions):
        return None
    named = [column.rows_with(ats) for column, ats in zip(coded, positions, strict=True)]
    marked = reduce(np.logical_or, named)
    cases = np.where(marked, 0, np.nan_to_num(weights))
    sums = np.full(len(cases), cases.sum(), float)
    for column, is_total in zip(coded, named, strict=True):
        gaps = column.gaps()
        by_class = column.lookup(np.bincount(column.positions(), cases, len(column.values)))
        sums = np.where(is_total if gaps is None else is_total | gaps, sums, by_class)
    agree = np.allclose(weights[marked], sums[marked], rtol=1e-9)
    return marked if agree and np.count_nonzero(cases) > 1 and marked.any() else None


def _holds_sums(coded: list[Coded], ends: list[Label], weights: Array | None, last: int) -> bool:
    """Whether each number in the last row is the sum of the zeros and ones above it."""
    agree = [] if weights is None else [np.isclose(weights[last], np.nansum(weights[:last]))]
    for column, end in zip(coded, ends, strict=True):
        if isinstance(end, int):
            # The first rows of most columns already show that they are not zeros and ones.
            agree.append(_ones(column, min(last, 100)) is not None and _ones(column, last) == end)
    return bool(agree) and all(agree)


def _ones(column: Coded, rows: int) -> int | None:
    """How many of the first rows hold a 1, or None if some hold neither 0 nor 1."""
    counts = np.bincount(column.positions(slice(rows)))
    held = {at: as_number(tidy(column.values[at])) for at in np.flatnonzero(counts).tolist()}
    if not set(held.values()) <= {0, 1, None}:
        return None
    return sum(counts.item(at) for at, value in held.items() if value == 1)


def _is_only_in(column: Coded, row: int) -> bool:
    return bool(np.count_nonzero(column.codes == column.codes[row]) == 1)
