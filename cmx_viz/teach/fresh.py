"""New numbers for an old story, chosen so that each mistake gives its own wrong answer."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cmx_viz.core.base.story import Story
from cmx_viz.core.base.types import Array
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.metric import Metric
from cmx_viz.core.metrics.tally import CELLS
from cmx_viz.teach.diagnosis import two_class_mistakes

_CANDIDATES = 1500


def fresh_numbers(
    like: ConfusionMatrix, metrics: Sequence[Metric], generator: np.random.Generator
) -> ConfusionMatrix:
    """A matrix with the same classes and story, and counts small enough to work by hand."""
    like.classes.require_positive("Making up new numbers")
    tp, fn, fp, tn = drawn = generator.integers(2, [[46], [25], [35], [91]], (4, _CANDIDATES))
    plausible = (tp > fn) & (tn > fp) & (tp + fn < fp + tn)
    distinct = np.diff(np.sort(drawn, axis=0), axis=0).all(axis=0)
    drawn = drawn[:, plausible & distinct]
    cells = dict(zip(CELLS, drawn.astype(float), strict=True))
    room = np.min([np.ones(drawn.shape[1]), *(_room(metric, cells) for metric in metrics)], axis=0)
    table = like.classes.table_of(*drawn[:, room.argmax()])
    story = replace(like.story or Story(), source="Made-up numbers.")
    return ConfusionMatrix(table, like.classes, story=story)


def _room(metric: Metric, cells: dict[str, Array]) -> Array:
    """For each candidate, the least gap between any two of the answer and the mistakes."""
    mistakes = two_class_mistakes(metric, cells, Story())
    apart = [metric.of_cells(cells)]
    for value, _ in mistakes:
        # No numbers can part two formulas that are really the same.
        if not any(np.isclose(value, kept).mean() > 0.9 for kept in apart):
            apart.append(value)
    scaled = np.arcsinh(apart)
    between_any = np.diff(np.sort(scaled, axis=0), axis=0).min(axis=0)
    from_answer = abs(scaled[1:] - scaled[0]).min(axis=0)
    return np.asarray(np.nan_to_num(np.minimum(between_any, from_answer / 4)))
