"""A table that was normalised, so that it has lost the sizes of its classes."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from cmx_viz.core.base.messages import check_choice
from cmx_viz.core.base.spelling import as_number, tidy
from cmx_viz.core.base.types import Array, Basis, Label
from cmx_viz.core.inputs.columns.numeric import check_amounts, exact_counts, read_numbers

Normalized: TypeAlias = Literal["true", "pred", False] | None

# Each whole, with the slack that printing its shares to a few digits needs.
_WHOLES = {1: 0.021, 100: 0.5}
_SUMMED_ALONG: dict[Basis, int] = {"row shares": 1, "column shares": 0}


def basis_of(table: Array, *, normalized: Normalized = False) -> Basis:
    """What a table's numbers are. Unless it is said, only fractions may be shares."""
    check_choice("normalized", normalized, ("true", "pred", False, None))
    if normalized:
        return "row shares" if normalized == "true" else "column shares"
    if table.dtype.kind == "i":
        return "counted"
    misfits = {basis: _misfit(table.sum(axis)) for basis, axis in _SUMMED_ALONG.items()}
    best = min(misfits, key=misfits.__getitem__)
    return best if normalized is None and misfits[best] <= 1 else "weighted"


def with_class_sizes(
    table: Array, basis: Basis, names: Sequence[Sequence[Label]] | None, sizes: Any
) -> tuple[Array, Basis]:
    """The cases behind a table of shares. They are a sample only if they come out whole."""
    if basis not in _SUMMED_ALONG:
        raise ValueError(
            "class_sizes= is for a table of shares. If this is one, say of what: normalized='true' "
            "for the actual classes, or normalized='pred' for the predicted ones."
        )
    axis = _SUMMED_ALONG[basis]
    sums = table.sum(axis, keepdims=True)
    amounts = _read_sizes(sizes, names[1 - axis] if names else None, sums.size)
    cases = table / np.where(sums > 0, sums, 1) * amounts.reshape(sums.shape)
    if np.allclose(cases, cases.round(), rtol=0, atol=1e-6):
        return exact_counts(cases.round(), "class_sizes"), "counted"
    return cases, "expected"


def _misfit(sums: Array) -> float:
    """How far some totals are from all being 1 or all 100, in units of the slack."""
    sums = sums[sums > 0]
    if len(sums) < 2:
        return np.inf
    return round(min(float(np.abs(sums - n).max()) / slack for n, slack in _WHOLES.items()), 9)


def _read_sizes(sizes: Any, names: Sequence[Label] | None, count: int) -> Array:
    if hasattr(sizes, "items"):
        by_label = {as_number(tidy(label)): size for label, size in sizes.items()}
        wanted = (as_number(tidy(name)) for name in names or ())
        sizes = [by_label[name] for name in wanted if name in by_label]
    amounts = read_numbers(sizes, "class_sizes").array
    if amounts.shape != (count,):
        raise ValueError(
            f"class_sizes= needs a number for each of the {count} classes: a list in the table's "
            "order, or a mapping from the table's labels."
        )
    check_amounts(amounts, "class_sizes")
    return amounts
