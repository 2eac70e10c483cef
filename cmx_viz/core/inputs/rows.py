"""Reading columns together: lengths, weights, gaps and empty rows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, TypeAlias, get_args

import numpy as np

from cmx_viz.core.inputs.coded import Coded, read_labels
from cmx_viz.core.inputs.frames import check_indexes, empty_rows, select
from cmx_viz.core.inputs.numeric import Numeric, check_amounts, exact_counts, is_whole, read_numbers
from cmx_viz.core.messages import check_choice, listing, quantity, suggestion
from cmx_viz.core.notes import Note, Notes
from cmx_viz.core.types import Array, Basis, Column, Missing

Reader: TypeAlias = Callable[[Column, str], Coded | Numeric]


@dataclass(frozen=True)
class Rows:
    """The rows that count: none has a gap or a weight of zero."""

    truth: Coded
    columns: dict[str, Any]
    weights: Array | None
    basis: Basis
    notes: Notes
    kept: Array | None
    """Which rows of the input these are, when they are not all of them."""

    def where(self, chosen: Array) -> "Rows":
        """Only the marked rows."""
        kept = chosen
        if self.kept is not None:
            kept = self.kept.copy()
            kept[self.kept] = chosen
        columns = {role: column[chosen] for role, column in self.columns.items()}
        weights = None if self.weights is None else self.weights[chosen]
        return Rows(self.truth[chosen], columns, weights, self.basis, self.notes, kept)


def read_rows(
    y_true: Column,
    others: Mapping[str, tuple[Column, Reader]],
    *,
    data: Any = None,
    sample_weight: Column = None,
    counts: Column = None,
    missing: Missing = "raise",
) -> Rows:
    check_choice("missing", missing, get_args(Missing))
    if sample_weight is not None and counts is not None:
        raise ValueError(
            "Give counts= or sample_weight=, not both. To weight grouped rows, "
            "pass sample_weight=counts * weights."
        )
    weight_role, weight = ("sample_weight", sample_weight) if counts is None else ("counts", counts)
    wanted = {"y_true": (y_true, read_labels), **others}
    if weight is not None:
        wanted[weight_role] = (weight, read_numbers)
    sources = {role: select(source, data, role) for role, (source, _) in wanted.items()}
    columns: dict[str, Any] = {
        role: read(sources[role], role) for role, (_, read) in wanted.items()
    }
    _check_lengths(columns)
    check_indexes(sources)

    weights = columns.pop(weight_role).array if weight is not None else None
    gaps = {role: rows for role, c in columns.items() if (rows := c.gaps()) is not None}
    incomplete = reduce(np.logical_or, gaps.values()) if gaps else None
    keep = None
    notes = []
    if incomplete is not None and data is not None:
        empty = empty_rows(data, incomplete)
        if empty.any():
            keep = ~empty
            weights = None if weights is None else np.where(empty, 0, weights)
            notes.append(Note("Empty rows skipped", int(empty.sum()), routine=True))
    if weights is not None:
        weights, has_zero = _read_weights(weights, weight_role)
        keep = weights > 0 if has_zero else keep
    if incomplete is not None and (lost := incomplete if keep is None else incomplete & keep).any():
        if missing == "raise":
            raise _gap_error({role: rows & lost for role, rows in gaps.items()}, data)
        keep = ~lost if keep is None else keep & ~lost
        notes.append(Note("Rows dropped for a missing value", int(lost.sum())))
        if counts is not None and weights is not None:
            notes.append(Note("Cases in those rows", int(weights[lost].sum())))
    if keep is not None and not keep.any():
        raise ValueError("No rows are left to count: every one has a missing value.")
    basis: Basis = "counted" if sample_weight is None else "weighted"
    every = Rows(columns.pop("y_true"), columns, weights, basis, tuple(notes), None)
    return every if keep is None else every.where(keep)


def _check_lengths(columns: Mapping[str, Coded | Numeric]) -> None:
    lengths = {len(column) for column in columns.values()}
    if len(lengths) > 1 or lengths == {0}:
        found = ", ".join(f"{role} has {len(column):,}" for role, column in columns.items())
        problem = "The input is empty" if lengths == {0} else "The lengths differ"
        raise ValueError(f"{problem}: {found} rows. Each needs one value for every case.")


def _read_weights(weights: Array, role: str) -> tuple[Array, bool]:
    if weights.ndim > 1:
        raise ValueError(f"{role} takes one number for each row, not the shape {weights.shape}.")
    if role == "sample_weight":
        weights = weights.astype(float, copy=False)
    has_zero = check_amounts(weights, role)
    if has_zero and not weights.any():
        raise ValueError(f"{role} is zero in every row, so there is nothing to count.")
    if role == "counts":
        if not is_whole(weights):
            raise ValueError(
                "counts= says how many cases a row stands for, so it takes whole numbers. "
                "For fractions use sample_weight=."
            )
        weights = exact_counts(weights, role)
    return weights, has_zero


def _gap_error(gaps: Mapping[str, Array], data: Any) -> ValueError:
    found = "; ".join(
        f"{role} has {quantity(len(rows), 'missing value')}, "
        f"at position {listing(rows[:5].tolist())}{', …' if len(rows) > 5 else ''}"
        for role, marks in gaps.items()
        if len(rows := np.flatnonzero(marks))
    )
    sheet = " With data=, rows that are wholly empty are skipped." if data is None else ""
    return ValueError(
        f"{found} (counting from 0). Fill them in, or leave those rows out with missing='drop'. "
        "If a class is named 'None' or 'NA', pandas has read it as missing: use "
        f"pd.read_csv(..., keep_default_na=False).{sheet}"
    )


def check_options(options: Mapping[str, Any], known: type) -> None:
    """Refuse a keyword that the TypedDict of options does not have."""
    for name in options:
        if name not in known.__annotations__:
            raise TypeError(
                f"There is no option {name}= here.{suggestion(name, known.__annotations__)}"
            )


def split_options(options: Mapping[str, Any], known: type) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that ``read_rows`` takes, and the rest."""
    check_options(options, known)
    rest = dict(options)
    names = ("data", "sample_weight", "counts", "missing")
    return {name: rest.pop(name) for name in names if name in rest}, rest
