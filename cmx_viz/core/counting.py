"""From two columns of labels to a matrix."""

from collections.abc import Iterable
from typing import Any, TypedDict

from cmx_viz.core.display import draw_matrix
from cmx_viz.core.inputs.coded import Coded, read_labels
from cmx_viz.core.inputs.inconclusive import Reading, read_pair
from cmx_viz.core.inputs.pairs import count_pairs
from cmx_viz.core.inputs.rows import Rows, read_rows, split_options
from cmx_viz.core.inputs.seen import Seen
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.story import Story
from cmx_viz.core.types import Column, DisplayLabels, Ignore, Inconclusive, Label, Missing


class ColumnOptions(TypedDict, total=False):
    """The options that mean the same wherever raw columns are read."""

    data: Any
    labels: Iterable[Label] | None
    display_labels: DisplayLabels | None
    pos_label: Label
    sample_weight: Column
    counts: Column
    missing: Missing
    ignore: Ignore
    story: Story | None


class MatrixOptions(ColumnOptions, total=False):
    inconclusive: Inconclusive


def confusion_matrix(
    y_true: Column,
    y_pred: Column,
    *,
    data: Any = None,
    labels: Iterable[Label] | None = None,
    display_labels: DisplayLabels | None = None,
    pos_label: Label = None,
    sample_weight: Column = None,
    counts: Column = None,
    missing: Missing = "raise",
    ignore: Ignore = None,
    inconclusive: Inconclusive = "raise",
    story: Story | None = None,
    plot: bool = False,
) -> ConfusionMatrix:
    """Count the cases by actual and predicted class.

    Parameters
    ----------
    y_true, y_pred
        The actual and the predicted class of each case, or the names of columns in ``data``.
    data
        A pandas or polars DataFrame, an Arrow table or a dict of columns.
    labels
        Every class, in the order wanted. By default they are found and sorted.
    display_labels
        Names to show, as a mapping from class to name. A list is taken only beside ``labels``
        or for the codes 0 to k-1.
    pos_label
        The positive class. It is inferred for 0/1, booleans, -1/+1, yes/no, true/false and
        positive/negative.
    sample_weight
        How much each row matters. Weights are not a sample size, so they give no intervals.
    counts
        How many cases each row stands for, as after a ``GROUP BY``.
    missing
        "drop" leaves out rows with a missing value, and the display says how many.
    ignore
        Leave out rows whose truth is this code, or one of these. The display says how many.
    inconclusive
        For predictions that are neither of two classes: "drop" them, or count them as "positive",
        "negative" or "wrong".
    story
        The words for the cases and their four outcomes.
    plot
        Also draw the matrix.

    Examples
    --------
    >>> cm = cmx.confusion_matrix(["Yes", "yes ", "No", "No"], [1, 0, 0, 0])
    >>> cm.labels, cm.tolist(), cm.recall
    (('No', 'Yes'), [[2, 0], [1, 1]], 0.5)
    """
    options = {"data": data, "sample_weight": sample_weight, "counts": counts, "missing": missing}
    options |= {"ignore": ignore, "labels": labels, "display_labels": display_labels}
    reading, naming = split_options(options, MatrixOptions)
    rows = read_rows(y_true, {"y_pred": (y_pred, read_labels)}, **reading)
    matrix, _ = tabulate(
        rows,
        rows.columns["y_pred"],
        story,
        inconclusive=inconclusive,
        pos_label=pos_label,
        **naming,
    )
    if plot:
        draw_matrix(matrix)
    return matrix


def tabulate(
    rows: Rows, predictions: Coded, story: Story | None = None, **naming: Any
) -> tuple[ConfusionMatrix, Reading]:
    """The matrix of some rows, and the class that each of their values stands for."""
    pairs = count_pairs(rows.truth, predictions, rows.weights)
    cases = pairs.amounts
    if rows.basis == "weighted":
        # What is rare, or too few to tell, must not depend on the weights' unit.
        cases = cases * (len(rows.truth) / cases.sum())
    actual = Seen.counted(rows.truth, pairs.rows, cases)
    predicted = Seen.counted(predictions, pairs.columns, cases)
    reading = read_pair(actual, predicted, **naming)
    table, notes = reading.table(pairs)
    return ConfusionMatrix(table, reading.classes, rows.basis, story, rows.notes + notes), reading
