"""The largest errors of a matrix, ranked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cmx_viz.core.base.display import Displayable
from cmx_viz.core.base.messages import check_choice, check_whole
from cmx_viz.core.base.types import Label
from cmx_viz.core.inputs.columns.pairs import Pairs

if TYPE_CHECKING:
    import pandas as pd

    from cmx_viz.core.matrix.matrix import ConfusionMatrix


class Confusion(NamedTuple):
    actual: Label
    predicted: Label
    count: float  # type: ignore[assignment]
    share: float
    """Of the actual class."""


@dataclass(frozen=True, eq=False, repr=False)
class Confusions(Displayable):
    """A sequence of ``Confusion(actual, predicted, count, share)``, the largest first."""

    matrix: ConfusionMatrix
    cells: Pairs

    def __len__(self) -> int:
        return len(self.cells.amounts)

    def __iter__(self) -> Iterator[Confusion]:
        labels, totals = self.matrix.labels, self.matrix.tally.actual.tolist()
        for row, column, count in zip(*(part.tolist() for part in self.cells), strict=True):
            yield Confusion(labels[row], labels[column], count, count / totals[row])

    def __getitem__(self, rank: int) -> Confusion:
        return list(self)[rank]

    def to_frame(self, *, names: bool = False) -> pd.DataFrame:
        """A row for each error. With ``names=True`` the classes have their display names."""
        import pandas as pd

        frame = pd.DataFrame(list(self), columns=list(Confusion._fields))
        if names:
            classes = self.matrix.classes
            frame["actual"] = [classes.names[at] for at in self.cells.rows]
            frame["predicted"] = [classes.predicted_names[at] for at in self.cells.columns]
        return frame


def rank_confusions(matrix: ConfusionMatrix, n: int, by: str) -> Confusions:
    check_choice("by", by, ("count", "share"))
    if by == "count" or matrix.basis == "column shares":
        matrix.require_class_sizes(f"Ranking errors by {by}")
    errors = matrix.pairs.where(matrix.pairs.rows != matrix.pairs.columns)
    counts, shares = errors.amounts, errors.amounts / matrix.tally.actual[errors.rows]
    ranking = np.lexsort((-shares, -counts) if by == "count" else (-counts, -shares))
    return Confusions(matrix, errors.where(ranking[: check_whole("n", n)]))
