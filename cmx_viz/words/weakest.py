"""The weakest of many classes, which stand in for a list too long to read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cmx_viz.core.base.messages import quantity


class Weakest(NamedTuple):
    shown: list[int]
    """Their positions, the weakest first."""
    cut: str
    """What was left out, as a clause."""


def weakest(values: ArrayLike, errors: ArrayLike, names: Sequence[str], most: int = 10) -> Weakest:
    """Ties go to the class with more errors, and then by name, never by the classes' order."""
    values = np.asarray(values, float)
    order = np.lexsort((np.array(names), -np.asarray(errors), values))
    shown, rest = order[:most], order[most:]
    cut = f"{quantity(len(rest), 'other')} left out"
    if tied := np.count_nonzero(values[rest] == values[shown[-1]]):
        cut += f", {tied:,} of them just as weak"
    return Weakest(shown.tolist(), cut)
