"""The distinct values of a column of labels, on which every question of meaning is settled."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cmx_viz.core.base.spelling import as_number, tidy
from cmx_viz.core.base.types import Array, Label
from cmx_viz.core.inputs.columns.coded import Coded


@dataclass(frozen=True)
class Seen:
    """The values of a column that its rows hold, by their position in ``column.values``."""

    column: Coded
    used: Sequence[int]
    amounts: Array | None = None
    """The cases that hold each of the column's values, if they have been counted."""

    @classmethod
    def of(cls, column: Coded) -> "Seen":
        return cls(column, column.used())

    @classmethod
    def counted(cls, column: Coded, positions: Array, amounts: Array) -> "Seen":
        """From cells that have been counted, so that the rows need no second visit."""
        cases = np.bincount(positions, amounts)
        return cls(column, np.flatnonzero(cases).tolist(), cases)

    @cached_property
    def labels(self) -> dict[int, Label]:
        return {at: tidy(self.column.values[at]) for at in self.used}

    @cached_property
    def order(self) -> list[Label]:
        """An ordered categorical declares its classes, used or not."""
        values = self.column.values if self.column.ordered else ()
        return [label for value in values if (label := tidy(value)) is not None]

    @cached_property
    def distinct(self) -> list[Label]:
        return list(dict.fromkeys([*self.order, *self.labels.values()]))

    @cached_property
    def _cases(self) -> dict[Label, float]:
        amounts = np.bincount(self.column.positions()) if self.amounts is None else self.amounts
        cases = dict.fromkeys(self.distinct, 0.0)
        for at, label in self.labels.items():
            cases[label] += amounts.item(at)
        return cases

    @property
    def total(self) -> float:
        return sum(self._cases.values())

    @property
    def commonest(self) -> Label:
        return max(self._cases, key=self._cases.__getitem__)

    def cases_of(self, labels: Collection[Label]) -> float:
        return sum(self._cases[label] for label in labels)

    def without(self, positions: Collection[int]) -> "Seen":
        used = [at for at in self.used if at not in positions]
        return Seen(replace(self.column, ordered=False), used, self.amounts)


def as_typed(columns: Sequence[Seen]) -> list[Seen]:
    """Codes as numbers again, where one stray word made a reader take a whole column for text."""

    def holds_only_codes(seen: Seen) -> bool:
        return all(not isinstance(as_number(label), str) for label in seen.distinct)

    def has_lost_a_word(seen: Seen) -> bool:
        if not any(isinstance(label, str) for label in seen.distinct):
            return False
        return any(isinstance(as_number(value), str) for value in seen.column.values)

    if not (all(map(holds_only_codes, columns)) and any(map(has_lost_a_word, columns))):
        return list(columns)
    return [
        replace(seen, column=replace(seen.column, values=list(map(as_number, seen.column.values))))
        for seen in columns
    ]
