"""A matrix and its metrics on one screen, and the same for a paper."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Unpack

import numpy as np

from cmx_viz.core.coerce import as_matrix
from cmx_viz.core.counting import MatrixOptions
from cmx_viz.core.display import Displayable
from cmx_viz.core.intervals import Interval, z_score
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.messages import check_choice
from cmx_viz.core.metric import Metric, find_metric
from cmx_viz.core.types import Average, Column, Layout
from cmx_viz.words import exports, numbers, uncertainty
from cmx_viz.words.arrangement import Arrangement
from cmx_viz.words.explanation import AVERAGING
from cmx_viz.words.page import MOST_CLASSES_IN_FULL, Page, Table
from cmx_viz.words.reasons import part_of_whole, reason
from cmx_viz.words.wording import in_sentence, joined, positive_class, remarks, wording

if TYPE_CHECKING:
    import pandas as pd

_TWO_CLASSES = (
    *("recall", "specificity", "precision", "npv", "accuracy", "balanced_accuracy"),
    *("f1", "mcc", "lr_plus", "lr_minus", "prevalence"),
)
_MANY_CLASSES = (
    *("accuracy", "balanced_accuracy", "mcc", "kappa", "no_information_rate"),
    *("recall", "precision", "f1"),
)
_AVERAGES: tuple[Average, ...] = ("macro", "weighted")
_CLINICAL_NAMES = {"recall": "sensitivity", "precision": "PPV"}


class Figure(NamedTuple):
    metric: Metric
    interval: Interval
    detail: str
    """Its counts, or why it has no finite value."""


@dataclass(frozen=True, eq=False, repr=False)
class Report(Displayable):
    """A matrix with its metrics and their intervals. Made by ``report``."""

    matrix: ConfusionMatrix
    metrics: Sequence[Metric]
    level: float
    method: Literal["wilson", "exact"]
    layout: Layout

    def to_frame(self) -> pd.DataFrame:
        """A row for each metric; without a positive class, also for each class and average."""
        import pandas as pd

        groups = [("all", self._overall())]
        if self._of_each_class:
            groups += self._by_class(range(len(self.matrix)))
        rows = [
            (
                group,
                metric.name if not metric.arguments else metric.heading,
                i.estimate,
                i.low,
                i.high,
                i.method,
            )
            for group, figures in groups
            for metric, i, _ in figures
        ]
        frame = pd.DataFrame(rows, columns=["class", "metric", "estimate", "low", "high", "method"])
        if self.matrix.pos_label is None:
            return frame.set_index(["class", "metric"])
        return frame.drop(columns="class").set_index("metric")

    def to_markdown(self) -> str:
        """The tables in Markdown, with every class."""
        return exports.as_markdown(self.page(every_class=True))

    def to_latex(self) -> str:
        """The tables in LaTeX, with every class. They need no package."""
        return exports.as_latex(self.page(every_class=True))

    @property
    def sentence(self) -> str:
        """The leading results as a paper would give them."""
        figures = self._overall()[:4] or self._by_class([])[0][1]
        clauses = []
        for metric, interval, detail in figures:
            name = _CLINICAL_NAMES.get(metric.name) if self.matrix.pos_label is not None else None
            span = f"{uncertainty.level_name(self.level)} {uncertainty.span(interval)}"
            asides = "; ".join(filter(None, [detail, "" if math.isnan(interval.low) else span]))
            value = numbers.value(interval.estimate, metric.unit)
            clause = f"{name or in_sentence(interval.title)} was {value}"
            clauses.append(f"{clause} ({asides})" if asides else clause)
        cases = f"{numbers.count(self.matrix.total)} {wording(self.matrix).cases}"
        methods = uncertainty.methods_used(figure.interval for figure in figures)
        classes = [f"{positive_class(self.matrix.classes)}."] * (self.matrix.pos_label is not None)
        return " ".join(
            [f"Among {cases}, {joined(clauses)}.", *classes, *methods, *remarks(self.matrix)]
        )

    def page(self, every_class: bool = False) -> Page:
        matrix, figures = self.matrix, self._overall()
        counted = matrix.basis == "counted"
        level = uncertainty.level_name(self.level)
        rows = [
            [
                self._title(m),
                numbers.value(i.estimate, m.unit),
                *[uncertainty.span(i)] * counted,
                detail,
            ]
            for m, i, detail in figures
        ]
        tables = [Table(["Metric", "Value", *[level] * counted, "From"], rows)] if rows else []
        notes = []
        if self._of_each_class:
            table, groups = self._class_table(every_class)
            tables.append(table)
            figures = figures + [figure for _, group in groups for figure in group]
            notes = [" ".join(AVERAGING[average] for average in _AVERAGES)]
            notes += [
                f"{f.interval.title}: {f.detail}."
                for _, group in groups[-2:]
                for f in group
                if f.detail
            ]
        notes += uncertainty.methods_used(figure.interval for figure in figures)
        if not counted:
            notes.append("There are no intervals, because these amounts are not a sample size.")
        fits = len(matrix) <= MOST_CLASSES_IN_FULL
        return Page(
            title=headline(matrix),
            matrix=matrix if fits else None,
            layout=self.layout,
            tables=tables,
            notes=[*notes, *remarks(matrix)],
        )

    @property
    def _of_each_class(self) -> list[Metric]:
        return [] if self.matrix.pos_label is not None else [m for m in self.metrics if not m.whole]

    def _title(self, metric: Metric) -> str:
        other = _CLINICAL_NAMES.get(metric.name)
        return f"{metric.heading} ({other})" if other else metric.heading

    def _figure(
        self, matrix: ConfusionMatrix, metric: Metric, average: Average = "binary"
    ) -> Figure:
        counts = part_of_whole(matrix, metric) if average == "binary" else ""
        if matrix.basis == "counted":
            method = self.method if counts else None
            interval = matrix.interval(metric, level=self.level, method=method, average=average)
        else:
            title = metric.heading + f", {average} average" * (average != "binary")
            value = matrix.metric(metric, average=average)
            interval = Interval(value, math.nan, math.nan, self.level, "", title, metric.unit)
        return Figure(metric, interval, reason(matrix, metric, average) or counts)

    def _overall(self) -> list[Figure]:
        return [self._figure(self.matrix, m) for m in self.metrics if m not in self._of_each_class]

    def _by_class(self, shown: Iterable[int]) -> list[tuple[str, list[Figure]]]:
        matrix, metrics = self.matrix, self._of_each_class
        alone = {matrix.classes.names[at]: matrix.one_vs_rest(matrix.labels[at]) for at in shown}
        return [
            *((name, [self._figure(one, m) for m in metrics]) for name, one in alone.items()),
            *(
                (f"{how} average", [self._figure(matrix, m, how) for m in metrics])
                for how in _AVERAGES
            ),
        ]

    def _class_table(self, every_class: bool) -> tuple[Table, list[tuple[str, list[Figure]]]]:
        matrix = self.matrix
        shown, caption = list(range(len(matrix))), "Each class against the rest"
        if len(matrix) > MOST_CLASSES_IN_FULL and not every_class:
            shown = np.argsort(matrix.metric("recall", average=None), stable=True)[:10].tolist()
            caption = (
                f"The 10 of {len(matrix):,} classes with the lowest recall; .to_frame() has all"
            )
        if matrix.basis == "counted":
            caption += f" ({uncertainty.level_name(self.level)} in brackets)"
        groups = self._by_class(shown)
        sizes = [*matrix.tally.actual[shown].tolist(), *[matrix.total] * len(_AVERAGES)]
        rows = [
            [name, numbers.count(size), *(uncertainty.with_span(f.interval) for f in figures)]
            for (name, figures), size in zip(groups, sizes, strict=True)
        ]
        header = ["Class", "Cases", *(metric.heading for metric in self._of_each_class)]
        return Table(header, rows, caption=caption), groups


def headline(matrix: ConfusionMatrix) -> str:
    story = wording(matrix)
    cases = f"{numbers.count(matrix.total)} {story.case if matrix.total == 1 else story.cases}"
    if len(matrix) > 2:
        return f"{cases} in {len(matrix):,} classes"
    return f"{cases}. {positive_class(matrix.classes)}"


def report(
    source: Any,
    y_pred: Column = None,
    *,
    metrics: Iterable[str | Metric] | None = None,
    level: float = 0.95,
    method: Literal["wilson", "exact"] = "wilson",
    layout: Layout = "sklearn",
    **options: Unpack[MatrixOptions],
) -> Report:
    """The matrix and its metrics, with intervals, on one screen.

    Parameters
    ----------
    metrics
        The metrics to list, in order.
    method
        The interval for proportions: "wilson", or "exact" for Clopper-Pearson.

    Examples
    --------
    >>> found = cmx.report(cmx.from_counts(tp=119, fn=56, fp=15, tn=893), method="exact")
    >>> found.sentence
    'Among 1,083 cases, sensitivity was 68.0% (119 of 175; 95% CI 60.5% to 74.8%), ...'
    """
    matrix = as_matrix(source, y_pred, options)
    check_choice("method", method, ("wilson", "exact"))
    z_score(level)
    Arrangement.of(matrix, layout)
    usual = _MANY_CLASSES if matrix.pos_label is None else _TWO_CLASSES
    chosen = [metrics] if isinstance(metrics, str) else list(metrics or usual)
    return Report(matrix, [find_metric(metric) for metric in chosen], level, method, layout)
