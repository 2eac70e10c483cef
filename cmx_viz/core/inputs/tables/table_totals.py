"""The row and the column of a finished table that hold its totals."""

from collections.abc import Sequence

import numpy as np

from cmx_viz.core.base.messages import check_choice
from cmx_viz.core.base.spelling import folded
from cmx_viz.core.base.types import Array, Label
from cmx_viz.core.inputs.columns.sheet_totals import names_totals


def without_totals(
    amounts: Array, names: Sequence[Sequence[Label]] | None, *, totals: bool | None
) -> list[Array]:
    """The positions of the rows and of the columns that hold cases.

    Unasked, a line is left out only if both its name and its sums say that it is totals. With just
    one of the two signs, ``totals`` must say.
    """
    check_choice("totals", totals, (None, True, False))
    everything = [np.arange(size) for size in amounts.shape]
    if totals is False:
        return everything
    summed = [_line_of_sums(side) for side in (amounts, amounts.T)]
    if totals and summed == [None, None]:
        raise ValueError("totals=True, but no row or column holds the sums of the others.")
    if totals is None:
        summed = _named(amounts, names, summed) if names else _refuse_unnamed(amounts, summed)
    return [every[every != at] for every, at in zip(everything, summed, strict=True)]


def _line_of_sums(rows: Array) -> int | None:
    if len(rows) < 3 or not rows.any():
        return None
    # Only the largest line can be the sum of the others. Totals usually come last.
    at = len(rows) - 1 - int(rows.sum(axis=1)[::-1].argmax())
    tolerance = 1e-5 if rows.dtype.kind == "f" else 0
    others = rows.sum(axis=0) - rows[at]
    return at if (np.abs(rows[at] - others) <= tolerance * rows[at]).all() else None


def _refuse_unnamed(amounts: Array, summed: list[int | None]) -> list[int | None]:
    height, width = amounts.shape
    left = height - (summed[0] is not None), width - (summed[1] is not None)
    if left != amounts.shape and left[0] == left[1] and (height != width or summed[0] == summed[1]):
        raise _doubt("A row or column of the table")
    return [None, None]


def _named(
    amounts: Array, names: Sequence[Sequence[Label]], summed: list[int | None]
) -> list[int | None]:
    found: list[int | None] = []
    for own, others, at, other_at in zip(names, names[::-1], summed, summed[::-1], strict=True):
        if len(own) == 2 and names_totals(own[1], for_certain=True):
            # One class and its totals.
            at = 1 if np.array_equal(*(amounts if own is names[0] else amounts.T)) else None
        if at is not None and (names_totals(own[at]) or folded(own[at]) in ("n", "count")):
            found.append(at)
            continue
        # A class is named on both sides, and hardly ever adds up in both directions.
        if at is not None and (own[at] not in others or other_at is not None):
            raise _doubt(repr(own[at]))
        is_slip = amounts[-1, -1] == amounts.max() and _nearly(amounts)
        for name in filter(names_totals, own):
            if name not in others or (is_slip and name == own[-1]):
                raise ValueError(
                    f"{name!r} looks like totals, but not all of its numbers are the sums of the "
                    "others. Check the counts, and leave out whatever is not a class, as with "
                    f"table.drop(index={name!r}, columns={name!r}, errors='ignore'). If it is a "
                    "class, say totals=False."
                )
        found.append(None)
    return found


def _nearly(amounts: Array) -> bool:
    """Whether half of the last row and column hold sums, as after one slip of typing."""
    agree = [np.isclose(side[-1], side[:-1].sum(axis=0)) for side in (amounts, amounts.T)]
    return bool(np.concatenate(agree).mean() >= 0.5)


def _doubt(subject: str) -> ValueError:
    return ValueError(
        f"{subject} holds the sums of the others. If it is totals, leave it out with "
        "cmx.from_table(table, totals=True). If it is a class, say totals=False."
    )
