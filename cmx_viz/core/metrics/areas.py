"""The two areas under a curve, which belong to a sweep and not to a matrix."""

from typing import Literal, TypeAlias

Area: TypeAlias = Literal["roc_auc", "average_precision"]

AREA_TITLES: dict[Area, str] = {"roc_auc": "ROC AUC", "average_precision": "Average precision"}
AREA_NAMES: dict[str, Area] = {
    "roc_auc": "roc_auc",
    "auc": "roc_auc",
    "average_precision": "average_precision",
    "ap": "average_precision",
}
