"""The usual two-class figures as a plain dict."""

from typing import Unpack

from cmx_viz.core.base.options import MatrixOptions
from cmx_viz.core.base.types import Column
from cmx_viz.core.evaluation.coerce import as_matrix

_REPORT_KEYS = (
    *("TPR", "Recall", "Sensitivity", "TNR", "Specificity", "FPR", "FNR", "PPV", "Precision"),
    *("NPV", "Accuracy", "Balanced Accuracy", "F1 Score", "LR+", "LR-", "MCC", "Prevalence"),
)


def binary_classification_report(
    y_true: Column, y_pred: Column = None, **options: Unpack[MatrixOptions]
) -> dict[str, float]:
    """The four counts and the usual two-class metrics, as a dict.

    Examples
    --------
    >>> found = cmx.binary_classification_report([1, 1, 0, 0], [1, 0, 0, 0])
    >>> found["TP"], found["Recall"], found["LR+"]
    (1, 0.5, inf)
    """
    matrix = as_matrix(y_true, y_pred, options)
    cells = matrix.cells("binary_classification_report")
    return cells | {key: matrix.metric(key) for key in _REPORT_KEYS}
