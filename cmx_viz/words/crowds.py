"""Predictive values, told in whole people."""

import math

from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.metric import find_metric
from cmx_viz.words import numbers
from cmx_viz.words.explanation import answer
from cmx_viz.words.wording import among, wording


def predictive_values(matrix: ConfusionMatrix, crowd: ConfusionMatrix) -> list[str]:
    """The percentages are the matrix's own, so rounding to whole people never moves them."""
    story, cells = wording(crowd), crowd.cells()
    sentences = []
    for name, right, wrong, result, group in (
        ("PPV", "TP", "FP", story.flagged, story.positives),
        ("NPV", "TN", "FN", story.cleared, story.negatives),
    ):
        metric = find_metric(name)
        value, size = matrix.metric(metric), cells[right] + cells[wrong]
        if math.isnan(value):
            sentences.append(answer(matrix, metric))
            continue
        shown = numbers.percent(value)
        rounded = (
            "" if size and numbers.percent(cells[right] / size) == shown else " before rounding"
        )
        counts = f"of {numbers.count(size)} {result}, {among(cells[right], group)}"
        sentences.append(f"{name} {shown}{rounded}: {counts}.")
    return sentences
