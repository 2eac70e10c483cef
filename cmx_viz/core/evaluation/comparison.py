"""Two or more models on the same cases, as a value."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from cmx_viz.core.base.display import Displayable, describe_comparison
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.matrix.matrix_intervals import methods_for
from cmx_viz.core.metrics.areas import AREA_TITLES
from cmx_viz.core.metrics.measure import Measure
from cmx_viz.core.scores.area_intervals import AREA_METHODS
from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.core.stats.interval import Interval, where_it_applies

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Difference:
    """The second model's metric minus the first's."""

    first: str
    second: str
    metric: str
    interval: Interval
    p_value: float
    p_adjusted: float = math.nan
    """Holm's correction for the number of pairs of models."""
    is_clear: bool = False
    """Whether the verdict claims it, which also allows for the number of metrics."""

    @property
    def estimate(self) -> float:
        return self.interval.estimate

    @property
    def low(self) -> float:
        return self.interval.low

    @property
    def high(self) -> float:
        return self.interval.high


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Displayable):
    """Each model's matrix or sweep, and the paired differences between them."""

    models: Mapping[str, ConfusionMatrix] | Mapping[str, Sweep]
    differences: tuple[Difference, ...]
    level: float
    method: str | None = None
    listed: tuple[Measure, ...] = ()
    """The metrics to give for each model's predictions."""
    is_default: bool = True
    """Whether the metrics were left to us."""

    @cached_property
    def intervals(self) -> dict[str, dict[str, Interval]]:
        """Each model's metrics, with their own intervals."""
        return {name: self._intervals_of(model) for name, model in self.models.items()}

    @property
    def sentence(self) -> str:
        """What each model gains and loses, as far as the data shows and no further."""
        return describe_comparison(self)

    def to_frame(self) -> pd.DataFrame:
        """List each model's metrics.

        Returns
        -------
        pandas.DataFrame
            A row for each model and a column for each metric.
        """
        import pandas as pd

        rows = {
            name: {m: i.estimate for m, i in row.items()} for name, row in self.intervals.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")

    def differences_frame(self) -> pd.DataFrame:
        """List the paired tests.

        Returns
        -------
        pandas.DataFrame
            A row for each pair of models and each metric tested.
        """
        import pandas as pd

        fields = ["first", "second", "metric", "estimate", "low", "high", "p_value", "p_adjusted"]
        rows = [
            {name: getattr(d, name) for name in [*fields, "is_clear"]}
            | {"method": d.interval.method}
            for d in self.differences
        ]
        return pd.DataFrame(rows)

    def _intervals_of(self, model: ConfusionMatrix | Sweep) -> dict[str, Interval]:
        if isinstance(model, Sweep):
            return {
                area: model.interval(
                    area, level=self.level, method=where_it_applies(self.method, AREA_METHODS[area])
                )
                for area in AREA_TITLES
            }
        return {
            asked.key: model.interval(
                asked.metric,
                average=asked.average,
                level=self.level,
                method=where_it_applies(
                    self.method, methods_for(model, asked.metric, asked.average)
                ),
            )
            for asked in self.listed
        }
