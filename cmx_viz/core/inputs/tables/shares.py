"""A table that was normalised, so that it has lost the sizes of its classes."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from cmx_viz.core.base.classes import Classes
from cmx_viz.core.base.messages import listing
from cmx_viz.core.base.types import Array, Basis
from cmx_viz.core.inputs.columns.numeric import check_amounts, exact_counts, read_numbers

# Each whole, with the slack that printing its shares to a few digits needs.
_WHOLES = {1: 0.021, 100: 0.5}
_LINES: dict[Basis, int] = {"row shares": 1, "column shares": 0}


def shares_in(table: Array) -> Basis | None:
    """Whether each row, or else each column, adds up to 1 or to 100."""
    for basis, axis in _LINES.items():
        sums = table.sum(axis)
        sums = sums[sums > 0]
        if len(sums) > 1 and any(np.allclose(sums, n, atol=slack) for n, slack in _WHOLES.items()):
            return basis
    return None


def with_class_sizes(
    table: Array, classes: Classes, sizes: Mapping[Any, float] | Iterable[float]
) -> tuple[Array, Basis]:
    """The cases behind a table of shares. They are a sample only if they come out whole."""
    if (basis := shares_in(table)) is None:
        raise ValueError("class_sizes= is for a table whose rows or columns add up to 1 or 100.")
    axis = _LINES[basis]
    sums = table.sum(axis, keepdims=True)
    cases = table / np.where(sums > 0, sums, 1) * np.expand_dims(_read_sizes(sizes, classes), axis)
    if np.allclose(cases, cases.round(), rtol=0, atol=1e-6):
        return exact_counts(cases.round(), "class_sizes"), "counted"
    return cases, "expected"


def _read_sizes(sizes: Any, classes: Classes) -> Array:
    if hasattr(sizes, "items"):
        found = {classes.index(label, "In class_sizes, "): size for label, size in sizes.items()}
        sizes = [found[at] for at in sorted(found)]
    amounts = read_numbers(sizes, "class_sizes").array
    if amounts.shape != (len(classes),):
        raise ValueError(f"class_sizes= needs a number for each of {listing(classes.labels)}.")
    check_amounts(amounts, "class_sizes")
    return amounts
