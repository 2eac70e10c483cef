"""Matrices as the explorers need them: with new counts, or with the rows behind them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cmx_viz.core.counting import MatrixOptions, tabulate
from cmx_viz.core.inputs.coded import read_labels
from cmx_viz.core.inputs.rows import read_rows, split_options
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.types import Array, Column


def with_cells(
    like: ConfusionMatrix, tp: float, fn: float, fp: float, tn: float
) -> ConfusionMatrix:
    """Other counts under the same classes and words. They no longer come from its source."""
    table = like.classes.table_of(tp, fn, fp, tn)
    if np.array_equal(table, like.table):
        return like
    story = like.story and replace(like.story, source="")
    return ConfusionMatrix(table, like.classes, like.basis, story)


class Cases(NamedTuple):
    """A matrix, and for each row that it counts: its two classes and its place in the input."""

    matrix: ConfusionMatrix
    actual: Array
    predicted: Array
    positions: Array
    given: int


def read_cases(y_true: Column, y_pred: Column, options: Mapping[str, Any]) -> Cases:
    row_options, naming = split_options(options, MatrixOptions)
    rows = read_rows(y_true, {"y_pred": (y_pred, read_labels)}, **row_options)
    matrix, reading = tabulate(rows, rows.columns["y_pred"], **naming)
    values = rows.truth.positions(), rows.columns["y_pred"].positions()
    counted = ~reading.is_unclear(*values) if reading.policy == "drop" else slice(None)
    actual, predicted = (classes[counted] for classes in reading.classify(*values))
    kept = np.ones(len(rows.truth), bool) if rows.kept is None else rows.kept
    return Cases(matrix, actual, predicted, np.flatnonzero(kept)[counted], len(kept))
