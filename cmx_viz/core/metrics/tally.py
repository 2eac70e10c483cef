"""The symbols that formulas use, and their values for a matrix."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from cmx_viz.core.base.types import Array
from cmx_viz.core.inputs.columns.pairs import Pairs
from cmx_viz.core.metrics.formula import Symbol, Values

TP = Symbol("TP", "true positives")
FN = Symbol("FN", "false negatives")
FP = Symbol("FP", "false positives")
TN = Symbol("TN", "true negatives")
CELLS = ("TP", "FN", "FP", "TN")

RIGHT = Symbol("right", "the cases on the diagonal")
WRONG = Symbol("wrong", "the cases off the diagonal")
TOTAL = Symbol("n", "all the cases")
LARGEST = Symbol("largest", "the cases in the largest actual class")
RECALLS = Symbol("Σ recall", "the classes' recalls added up")
CLASSES = Symbol("classes", "the classes that have actual cases")
BEYOND_CHANCE = Symbol("gain", "n × right, less each class's row total × column total")
DISAGREEMENT = Symbol(
    "room",
    "n², less each class's row total × column total",
    "every case is in one class and was predicted so",
)
ROW_SPREAD = Symbol("rows", "n², less each row total squared", "every case is in one class")
COLUMN_SPREAD = Symbol(
    "columns", "n², less each column total squared", "only one class was ever predicted"
)


class Tally(NamedTuple):
    """Each class against the rest. Classes run along the first axis; more axes may follow."""

    tp: Array
    fn: Array
    fp: Array
    tn: Array

    @classmethod
    def of(cls, pairs: Pairs, size: int) -> Tally:
        def totals(cells: Pairs, by: Array) -> Array:
            sums = np.zeros((size, *cells.amounts.shape[1:]), cells.amounts.dtype)
            np.add.at(sums, by, cells.amounts)
            return sums

        on_diagonal = pairs.rows == pairs.columns
        right, wrong = pairs.where(on_diagonal), pairs.where(~on_diagonal)
        tp = totals(right, right.rows)
        fn, fp = totals(wrong, wrong.rows), totals(wrong, wrong.columns)
        errors = fn.sum(axis=0)
        elsewhere = errors - fn - fp
        if elsewhere.dtype.kind == "f":
            # Rounding must not turn "no such cases" into a tiny denominator.
            elsewhere[elsewhere < 1e-14 * errors] = 0
        return cls(tp, fn, fp, tp.sum(axis=0) - tp + elsewhere)

    @classmethod
    def of_two(cls, tables: Array) -> Tally:
        """Of 2×2 tables. Any further axes follow the rows and the columns."""
        right, wrong = tables[[0, 1], [0, 1]], tables[[0, 1], [1, 0]]
        return cls(right, wrong, wrong[::-1], right[::-1])

    @classmethod
    def of_cells(cls, cells: Values) -> Tally:
        """Both classes of a two-class matrix, the negative one first."""
        return cls.of_two(np.array([[cells["TN"], cells["FP"]], [cells["FN"], cells["TP"]]]))

    @property
    def actual(self) -> Array:
        return np.asarray(self.tp + self.fn)

    @property
    def predicted(self) -> Array:
        return np.asarray(self.tp + self.fp)

    @property
    def occurring(self) -> Array:
        """The positions of the classes that some case is in, or was predicted to be in."""
        return np.flatnonzero(self.actual + self.predicted)

    def cells(self) -> Values:
        """As floats, because products of counts overflow int64."""
        return {name: counts.astype(float) for name, counts in zip(CELLS, self, strict=True)}

    def whole(self) -> Values:
        """The symbols of the many-class formulas."""
        sums = {name: term.sum(axis=0) for name, term in self.terms().items()}
        largest = self.actual.max(axis=0)
        return {**sums, LARGEST.name: largest if np.ndim(largest) else largest.item()}

    def terms(self) -> dict[str, Array]:
        """What each class adds to those symbols, in forms that do not cancel."""
        # Python's integers keep products of counts exact.
        exact = self.tp.dtype.kind == "i"
        tp, fn, fp, tn = (counts.astype(object) for counts in self) if exact else self
        actual, predicted = tp + fn, tp + fp
        present = actual > 0
        terms = {
            RIGHT: tp,
            WRONG: fn,
            TOTAL: actual,
            RECALLS: tp / np.where(present, actual, 1),
            CLASSES: present,
            BEYOND_CHANCE: tp * tn - fp * fn,
            DISAGREEMENT: actual * (fn + tn),
            ROW_SPREAD: actual * (fp + tn),
            COLUMN_SPREAD: predicted * (fn + tn),
        }
        return {symbol.name: term for symbol, term in terms.items()}
