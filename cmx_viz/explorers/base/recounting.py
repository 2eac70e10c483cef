"""A matrix with other counts."""

from dataclasses import replace

import numpy as np

from cmx_viz.core.matrix.matrix import ConfusionMatrix


def with_cells(
    like: ConfusionMatrix, tp: float, fn: float, fp: float, tn: float
) -> ConfusionMatrix:
    """Put other counts under the same classes and words. They no longer come from its source."""
    table = like.classes.table_of(tp, fn, fp, tn)
    if np.array_equal(table, like.table):
        return like
    story = like.story and replace(like.story, source="")
    return ConfusionMatrix(table, like.classes, like.basis, story)
