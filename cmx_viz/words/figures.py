"""The figures that a report lists: which they are, with their intervals and counts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from cmx_viz.core.intervals import Interval, has_interval, ignores_prevalence
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.metric import Metric
from cmx_viz.core.types import Average
from cmx_viz.words.reasons import part_of_whole, reason

AVERAGES: tuple[Average, ...] = ("macro", "weighted")


class Figure(NamedTuple):
    metric: Metric
    interval: Interval
    counts: str
    reason: str
    """Why it has no finite value."""


class Group(NamedTuple):
    """The figures of the whole matrix, of one class, or of an average."""

    name: str
    cases: float
    figures: list[Figure]


@dataclass(frozen=True, eq=False)
class Figures:
    matrix: ConfusionMatrix
    metrics: Sequence[Metric]
    level: float
    method: Literal["wilson", "exact"]

    def __post_init__(self) -> None:
        if self.is_zoomed and not self.class_metrics:
            raise ValueError(
                "A zoom hides errors, so it has no overall figures. Report the whole matrix."
            )

    @cached_property
    def class_metrics(self) -> list[Metric]:
        return [m for m in self.metrics if self.matrix.pos_label is None and m.whole is None]

    @property
    def classes(self) -> list[int]:
        """Those that have figures of their own."""
        listed = range(len(self.matrix) if self.class_metrics else 0)
        return [at for at in listed if at != self.matrix.classes.pooled]

    @property
    def have_intervals(self) -> bool:
        return any(has_interval(self.matrix, metric) for metric in self.metrics)

    @property
    def is_zoomed(self) -> bool:
        """Pooling hides errors, so a zoom has no overall figures that would not flatter."""
        return self.matrix.classes.pooled is not None and self.matrix.pos_label is None

    @cached_property
    def overall(self) -> Group:
        metrics = [m for m in self.metrics if m not in self.class_metrics and not self.is_zoomed]
        return Group("all", self.matrix.total, [self._figure(self.matrix, m) for m in metrics])

    @cached_property
    def averages(self) -> list[Group]:
        matrix, metrics = self.matrix, self.class_metrics
        return [
            Group(f"{how} average", matrix.total, [self._figure(matrix, m, how) for m in metrics])
            for how in (AVERAGES if metrics and not self.is_zoomed else ())
        ]

    def of_classes(self, positions: Iterable[int]) -> list[Group]:
        matrix, groups = self.matrix, []
        for at in positions:
            alone = matrix.one_vs_rest(matrix.labels[at])
            figures = [self._figure(alone, metric) for metric in self.class_metrics]
            groups.append(Group(matrix.classes.names[at], matrix.tally.actual.item(at), figures))
        return groups

    def _figure(
        self, matrix: ConfusionMatrix, metric: Metric, average: Average = "binary"
    ) -> Figure:
        counts = part_of_whole(matrix, metric) if average == "binary" else ""
        if has_interval(matrix, metric):
            is_sampled = matrix.sample is None or ignores_prevalence(metric)
            method = self.method if counts and is_sampled else None
            interval = matrix.interval(metric, level=self.level, method=method, average=average)
        else:
            value, title = matrix.metric(metric, average=average), metric.heading_for(average)
            interval = Interval(value, math.nan, math.nan, self.level, "", title, metric.unit)
        return Figure(metric, interval, counts, reason(matrix, metric, average))
