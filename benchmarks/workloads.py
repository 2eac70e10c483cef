"""Simulated columns in every container, and the calls by which peers do our work."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pycm
import rapidstats
from sklearn import metrics
from timing import Call

import cmx_viz as cmx


class Cases(NamedTuple):
    actual: Any
    predicted: Any
    score: Any
    weight: Any


@lru_cache(maxsize=4)
def simulate(rows: int, classes: int = 2, prevalence: float = 0.3) -> Cases:
    """Integer labels, of which about four in five are predicted correctly."""
    generator = np.random.default_rng(rows)
    shares = np.geomspace(1 - prevalence, prevalence, classes)
    actual, guess = generator.choice(classes, (2, rows), p=shares / shares.sum())
    actual[:2] = 0, 1
    predicted = np.where(generator.random(rows) < 0.7, actual, guess)
    return Cases(actual, predicted, generator.normal(actual), generator.uniform(0.5, 2, rows))


def _labels_as(dtype: str) -> Callable[[Any], Any]:
    return lambda values: pd.Series(values, dtype=None if values.dtype == float else dtype)


def _numpy(values: Any) -> Any:
    return values.astype(str) if values.dtype == object else values


CONTAINERS: dict[str, Callable[[Any], Any]] = {
    "lists": np.ndarray.tolist,
    "NumPy": _numpy,
    "pandas": pd.Series,
    "pandas nullable": lambda values: pd.Series(pd.array(values)),
    "pandas categorical": _labels_as("category"),
    "polars": lambda values: pl.Series(pa.array(values)),
    "Arrow": pa.array,
}


def spelled(codes: Any, kind: str, classes: int) -> Any:
    if kind != "string":
        return codes.astype(kind)
    words = ["no", "yes"] if classes == 2 else [f"class {code}" for code in range(classes)]
    return np.array(words, object)[codes]


def matrix_calls(actual: Any, predicted: Any, weight: Any, flags: bool) -> dict[str, Call]:
    """Ours first. rapidstats takes only flags: 0/1 or booleans."""

    def with_pycm() -> object:
        y, p, w = (c if c is None else np.asarray(c) for c in (actual, predicted, weight))
        return pycm.ConfusionMatrix(y, p, sample_weight=w, metrics_off=True)

    def with_crosstab() -> object:
        y, p, w = (
            c if c is None or isinstance(c, pd.Series) else np.asarray(c)
            for c in (actual, predicted, weight)
        )
        return pd.crosstab(y, p, w, aggfunc=None if w is None else "sum")

    calls: dict[str, Call] = {
        "ours": lambda: cmx.confusion_matrix(actual, predicted, sample_weight=weight),
        "scikit-learn": lambda: metrics.confusion_matrix(actual, predicted, sample_weight=weight),
        "pycm": with_pycm,
        "pd.crosstab": with_crosstab,
    }
    if flags:
        calls["rapidstats"] = lambda: rapidstats.metrics.confusion_matrix(
            actual, predicted, sample_weight=weight
        )
    return calls


def area_calls(actual: Any, score: Any, weight: Any, flags: bool) -> dict[str, Call]:
    """ROC AUC and average precision together."""

    def ours() -> object:
        sw = cmx.sweep(actual, score, sample_weight=weight)
        return sw.roc_auc, sw.average_precision

    calls: dict[str, Call] = {
        "ours": ours,
        "scikit-learn": lambda: (
            metrics.roc_auc_score(actual, score, sample_weight=weight),
            metrics.average_precision_score(
                actual, score, sample_weight=weight, pos_label=1 if flags else "yes"
            ),
        ),
    }
    if flags:
        calls["rapidstats"] = lambda: (
            rapidstats.metrics.roc_auc(actual, score, weight),
            rapidstats.metrics.average_precision(actual, score, weight),
        )
    return calls
