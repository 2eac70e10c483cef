"""Two or more models on the same cases."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from cmx_viz.core import paired
from cmx_viz.core.counting import MatrixOptions, tabulate
from cmx_viz.core.display import Displayable, describe_comparison
from cmx_viz.core.inputs.coded import Coded, read_labels
from cmx_viz.core.inputs.containers import column_names, columns_of, unwrap
from cmx_viz.core.inputs.numeric import Numeric, has_two_values_at_most, is_whole, read_numbers
from cmx_viz.core.inputs.resolve import Seen, resolve
from cmx_viz.core.inputs.rows import Rows, read_rows, split_options
from cmx_viz.core.intervals import Interval, require_sample, z_score
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.messages import check_choice
from cmx_viz.core.metric import find_metric
from cmx_viz.core.notes import Note
from cmx_viz.core.scoring import rank
from cmx_viz.core.sweep import Sweep
from cmx_viz.core.types import Array, Column

if TYPE_CHECKING:
    import pandas as pd

_GLANCE = 100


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

    @property
    def intervals(self) -> dict[str, dict[str, Interval]]:
        """Each model's metrics, with their own intervals."""
        found: dict[str, dict[str, Interval]] = {}
        for name, model in self.models.items():
            metrics: tuple[Any, ...] = ("accuracy", "balanced_accuracy", "mcc")
            if isinstance(model, Sweep):
                metrics = ("roc_auc", "average_precision")
            elif model.pos_label is not None:
                metrics = ("accuracy", "recall", "specificity", "precision", "f1")
            found[name] = {metric: model.interval(metric, level=self.level) for metric in metrics}
        return found

    @property
    def sentence(self) -> str:
        """What the data shows about each pair, and no more."""
        return describe_comparison(self)

    def to_frame(self) -> pd.DataFrame:
        """A row for each model and a column for each metric."""
        import pandas as pd

        rows = {
            name: {m: i.estimate for m, i in row.items()} for name, row in self.intervals.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")

    def differences_frame(self) -> pd.DataFrame:
        """A row for each pair of models and each metric tested."""
        import pandas as pd

        fields = ["first", "second", "metric", "estimate", "low", "high", "p_value", "p_adjusted"]
        return pd.DataFrame([{name: getattr(d, name) for name in fields} for d in self.differences])


def compare(
    y_true: Column,
    models: Any,
    *,
    level: float = 0.95,
    low_is_positive: bool | Collection[str] | Mapping[str, bool] = False,
    **options: Unpack[MatrixOptions],
) -> Comparison:
    """Compare models on the same cases: AUC by DeLong's test, predictions by exact McNemar.

    Parameters
    ----------
    models
        A dict from each model's name to its scores, or to its predicted classes. With
        ``missing="drop"``, a row that any model lacks is dropped for all.
    low_is_positive
        True if low means positive for every model's scores, or the names of those where it does.

    The other options are those of ``confusion_matrix``.

    Examples
    --------
    >>> found = cmx.compare([1] * 6 + [0] * 2, {"old": [0] * 8, "new": [1] * 6 + [0] * 2})
    >>> found.differences[0].estimate, round(found.differences[0].p_value, 5)
    (0.75, 0.03125)
    """
    named = named_columns(models)
    if len(named) < 2:
        raise ValueError("compare takes two models or more, as in {'old': a, 'new': b}.")
    z_score(level)
    reading, naming = split_options(options, MatrixOptions)
    sources = {f"model {name!r}": (column, _read_output) for name, column in named.items()}
    rows = read_rows(y_true, sources, **reading)
    require_sample(rows.basis)
    outputs = dict(zip(named, rows.columns.values(), strict=True))
    falling = _pointing_down(low_is_positive, list(named))
    truth = resolve([Seen(rows.truth, rows.truth.used())], labels=naming.get("labels"))
    labelled = {
        name: _as_predictions(output, len(truth.classes)) for name, output in outputs.items()
    }
    predictions = {name: column for name, column in labelled.items() if column is not None}
    if len(predictions) == len(outputs):
        if falling:
            raise ValueError("low_is_positive= is for scores, but these are predicted classes.")
        rows = replace(rows, columns=predictions)
        return _compare_predictions(rows, list(named), level, **naming)
    if predictions:
        scored = next(name for name in outputs if name not in predictions)
        raise ValueError(
            f"{next(iter(predictions))!r} holds predicted classes and {scored!r} holds scores, so "
            "comparing them would be unfair. Give scores for both, or predictions for both, as "
            "with score >= 0.5."
        )
    if naming.pop("inconclusive", "raise") != "raise":
        raise ValueError("inconclusive= is for predicted classes, but these are scores.")
    return _compare_scores(rows, outputs, falling, level, naming)


def named_columns(models: Any) -> dict[str, Column]:
    if (names := column_names(models)) is None:
        raise TypeError("Give each model a name, as in {'old': a, 'new': b}.")
    named = dict(zip(map(str, names), columns_of(models), strict=True))
    if len(named) < len(names):
        raise ValueError("Two models have the same name. Give each its own.")
    return named


def _pointing_down(low: bool | Collection[str] | Mapping[str, bool], names: list[str]) -> list[str]:
    """The models whose low scores mean positive."""
    if not isinstance(low, Collection):
        return names if low else []
    chosen = (
        low
        if isinstance(low, Mapping)
        else dict.fromkeys([low] if isinstance(low, str) else low, True)
    )
    for name in chosen:
        check_choice("low_is_positive", str(name), names)
    return [str(name) for name, is_low in chosen.items() if is_low]


def _read_output(source: Column, role: str) -> Coded | Numeric:
    """Numbers where they can be, since only the truth can tell codes from ratings."""
    if isinstance(source, ConfusionMatrix | Sweep):
        raise TypeError(
            "The tests pair each case across the models, so compare takes their columns of "
            "predictions or scores, not a finished matrix or sweep."
        )
    array = unwrap(source, role)
    if array.ndim > 1:
        return read_numbers(source, role)
    if array.dtype.kind in "iuf":
        return read_numbers(array, role)
    if array.dtype.kind != "b":
        with suppress(TypeError, ValueError):
            read_numbers(array[:_GLANCE], role)  # Words fail here, before a million are tried.
            numbers = read_numbers(array, role)
            is_text = any(isinstance(cell, str | bytes) for cell in np.asarray(array[:_GLANCE]))
            if not (is_text and is_whole(numbers.array[~np.isnan(numbers.array)])):
                return numbers
    return read_labels(array, role)


def _as_predictions(output: Coded | Numeric, classes: int) -> Coded | None:
    if isinstance(output, Coded):
        return output
    numbers = output.array
    if numbers.ndim > 1 or not (is_whole(numbers[:_GLANCE]) and is_whole(numbers)):
        return None
    if has_two_values_at_most(numbers) or classes > 2:
        return read_labels(numbers, output.role)
    return None


def _compare_scores(
    rows: Rows,
    outputs: dict[str, Numeric],
    falling: list[str],
    level: float,
    naming: dict[str, Any],
) -> Comparison:
    sweeps, placed = {}, {}
    for name, output in outputs.items():
        sweeps[name], scores, is_positive = rank(rows, output, name in falling, **naming)
        if len(sweeps[name].classes) > 2 or math.isnan(sweeps[name].roc_auc):
            raise ValueError(
                "Comparing scores needs cases of exactly two classes. With more, compare the "
                "predicted classes, or one class's scores against y_true == that class."
            )
        placed[name] = paired.Placed.of(sweeps[name].ranking, scores, is_positive, rows.weights)
    differences = [
        Difference(a, b, "roc_auc", *paired.delong(placed[a], placed[b], level))
        for a, b in combinations(outputs, 2)
    ]
    return Comparison(sweeps, _adjusted(differences), level)


def _compare_predictions(rows: Rows, names: list[str], level: float, **naming: Any) -> Comparison:
    if naming.get("inconclusive") == "drop":
        rows = _without_inconclusive(rows, naming)
    matrices, right = {}, {}
    for name, output in zip(names, rows.columns.values(), strict=True):
        matrices[name], reading = tabulate(rows, output, **naming)
        actual, predicted = reading.classify(rows.truth.positions(), output.positions())
        right[name] = actual == predicted
    among: dict[str, Array | slice] = {"accuracy": slice(None)}
    if all(matrix.pos_label is not None for matrix in matrices.values()):
        is_positive = actual == reading.classes.positive
        among |= {
            "recall": np.flatnonzero(is_positive),
            "specificity": np.flatnonzero(~is_positive),
        }
    else:
        # One model may name a third class, and all of them are judged by the same metrics.
        for name, matrix in matrices.items():
            matrices[name] = replace(matrix, classes=replace(matrix.classes, positive=None))
    differences: tuple[Difference, ...] = ()
    for metric, cases in among.items():
        counts = None if rows.weights is None else rows.weights[cases]
        title = find_metric(metric).title
        tests = []
        for a, b in combinations(names, 2):
            test = paired.mcnemar(right[a][cases], right[b][cases], counts, level, title)
            tests.append(Difference(a, b, metric, *test))
        differences += _adjusted(tests)
    return Comparison(matrices, differences, level)


def _without_inconclusive(rows: Rows, naming: dict[str, Any]) -> Rows:
    """The tests are paired, so a case that one model leaves open is dropped for all."""
    unclear = np.zeros(len(rows.truth), bool)
    for output in rows.columns.values():
        _, reading = tabulate(rows, output, **naming)
        unclear |= reading.is_unclear(rows.truth.positions(), output.positions())
    if unclear.all():
        raise ValueError("No rows are left to compare: each is inconclusive for some model.")
    if not unclear.any():
        return rows
    cases = (unclear if rows.weights is None else rows.weights[unclear]).sum()
    note = Note("Cases left out for every model, as some result is inconclusive", int(cases))
    return replace(rows.where(~unclear), notes=(*rows.notes, note))


def _adjusted(differences: list[Difference]) -> tuple[Difference, ...]:
    adjusted = paired.holm(np.array([difference.p_value for difference in differences]))
    return tuple(
        replace(d, p_adjusted=p) for d, p in zip(differences, adjusted.tolist(), strict=True)
    )
