"""The confusion matrix as a value."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, cast, overload

import numpy as np

from cmx_viz.core import averages, regroup
from cmx_viz.core.catalogue import Catalogue
from cmx_viz.core.classes import Classes
from cmx_viz.core.confusions import Confusions, rank_confusions
from cmx_viz.core.display import Displayable
from cmx_viz.core.inputs.numeric import exact_counts
from cmx_viz.core.inputs.pairs import Pairs
from cmx_viz.core.inputs.resolve import read_names
from cmx_viz.core.intervals import Interval, Method, matrix_interval
from cmx_viz.core.messages import check_number, suggestion
from cmx_viz.core.metric import Metric, find_metric
from cmx_viz.core.notes import Note, Notes, merged
from cmx_viz.core.story import Story
from cmx_viz.core.tally import CELLS, Tally
from cmx_viz.core.types import Array, Average, Basis, DisplayLabels, Label

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix(Catalogue, Displayable):
    """Cases counted by actual class (rows) and predicted class (columns). Immutable.

    Make one with ``confusion_matrix``, ``from_counts``, ``from_rates`` or ``from_table``. It
    indexes like an array, and each metric is an attribute.

    Examples
    --------
    >>> cm = cmx.from_counts(tp=3, fn=2, fp=1, tn=4)
    >>> cm.tolist(), cm.total, cm.recall, cm.precision
    ([[4, 1], [2, 3]], 10, 0.6, 0.75)
    """

    table: Array
    classes: Classes
    basis: Basis = "counted"
    story: Story | None = None
    notes: Notes = ()
    sample: Array | None = None
    """The observed table behind one that was moved to another prevalence."""

    def __post_init__(self) -> None:
        self.table.flags.writeable = False
        if not isinstance(self.story, Story | None):
            raise TypeError("story= takes a cmx.Story, as in cmx.Story(case='day').")

    @property
    def labels(self) -> tuple[Label, ...]:
        """The classes, in the order of the rows and columns."""
        return self.classes.labels

    @property
    def pos_label(self) -> Label:
        """The positive class, or None."""
        return self.classes.pos_label

    @cached_property
    def total(self) -> float:
        """All the cases."""
        return cast(float, self.table.sum().item())

    @property
    def shape(self) -> tuple[int, ...]:
        return self.table.shape

    @property
    def tp(self) -> float:
        """True positives."""
        return self.cells("TP")["TP"]

    @property
    def fn(self) -> float:
        """False negatives."""
        return self.cells("FN")["FN"]

    @property
    def fp(self) -> float:
        """False positives."""
        return self.cells("FP")["FP"]

    @property
    def tn(self) -> float:
        """True negatives."""
        return self.cells("TN")["TN"]

    def cells(self, needed_for: str = "Naming the cells") -> dict[str, float]:
        """TP, FN, FP and TN by name."""
        flip = 1 if self.classes.require_positive(needed_for) == 0 else -1
        return dict(zip(CELLS, self.table.ravel().tolist()[::flip], strict=True))

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs.of(self.table)

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.pairs, len(self))

    @overload
    def metric(
        self, metric: str | Metric, *, average: None, zero_division: float = ..., **arguments: float
    ) -> Array: ...
    @overload
    def metric(
        self,
        metric: str | Metric,
        *,
        average: Average = ...,
        zero_division: float = ...,
        **arguments: float,
    ) -> float: ...
    def metric(
        self,
        metric: str | Metric,
        *,
        average: Average | None = "binary",
        zero_division: float = math.nan,
        **arguments: float,
    ) -> float | Array:
        """A metric by name. Undefined is NaN.

        Parameters
        ----------
        average
            "macro", "weighted" or "micro" over the classes, or None for one value a class.
        zero_division
            The value to use where the metric is 0/0.
        **arguments
            The metric's parameters, such as ``beta``.

        Examples
        --------
        >>> cm = cmx.from_table([[2, 0, 0], [1, 1, 0], [0, 1, 3]])
        >>> cm.metric("recall", average=None).tolist(), cm.metric("recall", average="macro")
        ([1.0, 0.5, 0.75], 0.75)
        """
        found = find_metric(metric, **arguments)
        averages.check_average(found, average)
        if zero_division == zero_division:
            check_number("zero_division", zero_division, *found.bounds)
        if average is None:
            return averages.per_class(found, self.tally, zero_division)
        if average != "binary":
            return float(averages.averaged(found, self.tally, average, zero_division))
        if found.whole is not None and self.classes.positive is None:
            value = float(found.of_whole(self.tally))
        elif len(self) > 2:
            raise ValueError(
                f"With {len(self):,} classes, each has its own {found.name}. Average them with "
                f"cm.metric({found.name!r}, average='macro'), list them with average=None, or "
                f"pick one with cm.one_vs_rest({self.labels[0]!r}).{found.name}."
            )
        else:
            value = float(found.of_cells(self.cells(found.title)))
        return zero_division if math.isnan(value) else value

    def interval(
        self,
        metric: str | Metric,
        *,
        level: float = 0.95,
        method: Method | None = None,
        average: Average = "binary",
        random_state: int = 0,
        **arguments: float,
    ) -> Interval:
        """How sure a metric is, given the number of cases.

        Parameters
        ----------
        method
            By default "wilson" for a proportion, "log" for a ratio and "bayes" for the rest.
            "exact" is Clopper-Pearson.
        random_state
            Seeds "bayes", so that a rerun gives the same figures.

        Examples
        --------
        >>> cmx.from_counts(tp=119, fn=56, fp=15, tn=893).interval("sensitivity", method="exact")
        Sensitivity 68.0% (95% CI 60.5% to 74.8%, Clopper-Pearson)
        """
        found = find_metric(metric, **arguments)
        return matrix_interval(self, found, average, level, method, random_state)

    def one_vs_rest(self, label: Label) -> ConfusionMatrix:
        """A two-class matrix in which this class is positive and all the others are negative."""
        at = self.classes.index(label)
        tp, fn, fp, tn = (counts[at] for counts in self.tally)
        story = self.story if at == self.classes.positive else None
        table = np.array([[tn, fp], [fn, tp]])
        sample = self.sample if self.sample is None or at else np.flip(self.sample)
        classes = self.classes.against_rest(at)
        return replace(self, table=table, classes=classes, story=story, sample=sample)

    def top_confusions(self, n: int = 10, *, by: Literal["count", "share"] = "count") -> Confusions:
        """The n largest errors, by count or by share of the actual class.

        Examples
        --------
        >>> cmx.confusion_matrix(list("aaabbc"), list("abbbac")).top_confusions(1)[0]
        Confusion(actual='a', predicted='b', count=2, share=0.666...)
        """
        return rank_confusions(self, n, by)

    def at_prevalence(self, prevalence: float) -> ConfusionMatrix:
        """The expected counts for the same sensitivity and specificity in another population.

        Its intervals come from the cases that were observed, and take the prevalence as known.

        Examples
        --------
        >>> round(cmx.from_counts(tp=90, fn=10, fp=9, tn=91).at_prevalence(0.01).ppv, 4)
        0.0917
        """
        positive = self.classes.require_positive("at_prevalence")
        share = check_number("prevalence", prevalence, 0, 1)
        if not (actual := self.tally.actual).all():
            raise ValueError(
                f"There are no actual cases of {self.labels[actual.argmin()]!r}, so how the test "
                "treats them is unknown, at any prevalence."
            )
        wanted = np.where(np.arange(2) == positive, share, 1 - share) * self.total
        note = Note(f"Expected counts at a prevalence of {100 * share:.4g}%, not observed ones.")
        notes = (*(old for old in self.notes if not old.text.startswith("Expected")), note)
        table = self.table / actual[:, None] * wanted[:, None]
        sample = self.table if self.basis == "counted" else self.sample
        return replace(
            self,
            table=table,
            basis="expected",
            notes=notes,
            sample=sample if 0 < share < 1 else None,
        )

    def order_by_similarity(self) -> ConfusionMatrix:
        """The same matrix, with the classes that are confused with each other side by side."""
        return self._regrouped(regroup.by_similarity(self.classes, self.pairs, self.tally.actual))

    def zoom(self, labels: Iterable[Label]) -> ConfusionMatrix:
        """Only these classes, with the rest pooled as "other" so that the totals hold."""
        return self._regrouped(regroup.zoom(self.classes, labels))

    def merge(self, groups: Mapping[Any, Iterable[Label]]) -> ConfusionMatrix:
        """Classes joined into groups, as in ``{"pet": ["cat", "dog"]}``. The rest stay."""
        return self._regrouped(regroup.merge(self.classes, groups))

    def relabel(
        self,
        *,
        pos_label: Label = None,
        display_labels: DisplayLabels | None = None,
        story: Story | None = None,
    ) -> ConfusionMatrix:
        """The same counts with another positive class, other names or another story."""
        classes = self.classes.with_names(read_names(display_labels)).with_positive(pos_label)
        same_side = self.classes.positive in (None, classes.positive)
        return replace(self, classes=classes, story=story or (self.story if same_side else None))

    def _regrouped(self, grouping: regroup.Grouping) -> ConfusionMatrix:
        classes, group_of = grouping
        moved = self.pairs.moved(group_of, group_of)
        hidden = moved.where(
            (moved.rows == moved.columns) & (self.pairs.rows != self.pairs.columns)
        )
        note = Note("Errors within a group, now on the diagonal", hidden.amounts.sum().item())
        notes = merged((*self.notes, note)) if note.count else self.notes
        story = self.story if len(classes) == len(self) else None
        return ConfusionMatrix(moved.table(len(classes)), classes, self.basis, story, notes)

    def __add__(self, other: ConfusionMatrix) -> ConfusionMatrix:
        """Batches and folds add up, aligned by label."""
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        classes, own, theirs = regroup.union(self.classes, other.classes)
        basis = self.basis if other.basis == "counted" else other.basis
        if basis == "counted":
            exact_counts(np.array([self.total, other.total]), "the two matrices")
        table = self.pairs.moved(own, own).table(len(classes))
        table = table + other.pairs.moved(theirs, theirs).table(len(classes))
        notes = merged(self.notes + other.notes)
        return ConfusionMatrix(table, classes, basis, self.story or other.story, notes)

    def __radd__(self, start: int) -> ConfusionMatrix:
        return self if isinstance(start, int) and start == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        same_classes = (self.labels, self.pos_label) == (other.labels, other.pos_label)
        return same_classes and np.array_equal(self.table, other.table)

    def __hash__(self) -> int:
        return hash((self.labels, self.total))

    def __len__(self) -> int:
        return len(self.table)

    def __iter__(self) -> Iterator[Array]:
        return iter(self.table)

    def __getitem__(self, index: Any) -> Any:
        found = self.table[index]
        return found if found.ndim else found.item()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.table, dtype, copy=copy)

    def ravel(self) -> Array:
        """The cells row by row: ``tn, fp, fn, tp`` when the positive class is second."""
        return self.table.ravel()

    def tolist(self) -> list[list[float]]:
        """The rows as plain lists."""
        return [row.tolist() for row in self.table]

    def to_frame(self) -> pd.DataFrame:
        """A DataFrame labelled by class, which ``from_table`` reads back."""
        import pandas as pd

        rows, columns = (pd.Index(self.labels, name=name) for name in ("actual", "predicted"))
        return pd.DataFrame(self.table, rows, columns, copy=True)

    if not TYPE_CHECKING:  # Hidden so that type checkers still catch a mistyped name.

        def __getattr__(self, name: str) -> Any:
            known = [] if name.startswith("_") else [n for n in dir(self) if n[0] != "_"]
            raise AttributeError(f"A confusion matrix has no {name!r}.{suggestion(name, known)}")
