"""One metric over many classes, each set against the rest."""

from typing import Any, get_args

import numpy as np

from cmx_viz.core.formula import as_proportion
from cmx_viz.core.messages import check_choice
from cmx_viz.core.metric import Metric
from cmx_viz.core.tally import FN, TP, Tally
from cmx_viz.core.types import Array, Average


def check_average(metric: Metric, average: Average | None) -> None:
    check_choice("average", average, (*get_args(Average), None))
    if metric.whole is not None and average != "binary":
        raise ValueError(
            f"{metric.title} is computed on the whole matrix, not averaged over classes: leave "
            "out average=. For one class against the others, use .one_vs_rest() first."
        )


def per_class(metric: Metric, tally: Tally, zero_division: float = np.nan) -> Array:
    return filled(metric.of_cells(tally.cells()), zero_division)


def filled(values: Any, zero_division: float) -> Array:
    return np.where(np.isnan(values), zero_division, values)


def class_weights(metric: Metric, tally: Tally, average: Average) -> Array:
    """How much each class counts. A weight of zero leaves it out."""
    if average == "weighted":
        return tally.actual.astype(float)
    proportion = as_proportion(metric.formula)
    of_actual_cases = proportion is not None and set(proportion[1].symbols) == {TP, FN}
    occurs = (tally.actual > 0) | ((tally.predicted > 0) & (not of_actual_cases))
    return occurs.astype(float)


def pooled_cells(metric: Metric, tally: Tally) -> dict[str, Any]:
    """TP, FN, FP and TN added up over the classes, for a micro average."""
    weights = class_weights(metric, tally, "micro")
    return {name: (counts * weights).sum(axis=0) for name, counts in tally.cells().items()}


def averaged(metric: Metric, tally: Tally, average: Average, zero_division: float = np.nan) -> Any:
    if average == "micro":
        return filled(metric.of_cells(pooled_cells(metric, tally)), zero_division)
    weights = class_weights(metric, tally, average)
    values = np.where(weights > 0, per_class(metric, tally, zero_division), 0)
    with np.errstate(invalid="ignore"):
        return (values * weights).sum(axis=0) / weights.sum(axis=0)
