"""What a value has to say, apart from the format that it is said in."""

from collections.abc import Sequence
from dataclasses import dataclass

from cmx_viz.core.base.types import Layout
from cmx_viz.core.matrix.matrix import ConfusionMatrix

MOST_CLASSES_IN_FULL = 15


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
