"""What a value has to say, apart from the format that it is said in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.types import Layout

MOST_CLASSES_IN_FULL = 15


def weakest(values: ArrayLike, most: int = 10) -> list[int]:
    """The positions of the lowest values, which stand in for too many classes."""
    return np.argsort(values, stable=True)[:most].tolist()  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    names: int = 1
    """How many columns, from the left, hold names rather than numbers."""
    caption: str = ""


@dataclass(frozen=True, kw_only=True)
class Page:
    title: str = ""
    matrix: ConfusionMatrix | None = None
    layout: Layout = "sklearn"
    tables: Sequence[Table] = ()
    sentences: Sequence[str] = ()
    notes: Sequence[str] = ()
