"""Round scores to mark along an axis."""

import math
from collections.abc import Iterator
from itertools import count, pairwise

from cmx_viz.views.drawing import lettering
from cmx_viz.views.drawing.scene import Frame
from cmx_viz.views.scores.axis import ScoreAxis
from cmx_viz.words import numbers

_MOST_TICKS = 7
_GAP = 8
# How far a label may reach past the end of the axis.
_OVERHANG = 10


def score_ticks(axis: ScoreAxis, frame: Frame, size: float) -> dict[float, str]:
    """Choose as many round scores as have room for their labels, and give each its label."""
    candidates = _log_ticks(axis) if axis.is_log else _linear_ticks(axis)
    labelled = ({score: numbers.typed(score) for score in scores} for scores in candidates)
    return next(ticks for ticks in labelled if _have_room(ticks, frame, size))


def label_span(frame: Frame, value: float, label: str, size: float) -> tuple[float, float]:
    """Say where a tick's label starts and ends. At either end, a long one moves inwards."""
    width = lettering.width(label, size)
    first, last = frame.left - _OVERHANG, frame.left + frame.width + _OVERHANG - width
    start = min(max(frame.x(value) - width / 2, first), last)
    return start, start + width


def _have_room(ticks: dict[float, str], frame: Frame, size: float) -> bool:
    if len(ticks) > _MOST_TICKS:
        return False
    spans = (label_span(frame, score, label, size) for score, label in ticks.items())
    return all(end + _GAP <= start for (_, end), (start, _) in pairwise(spans))


def _linear_ticks(axis: ScoreAxis) -> Iterator[list[float]]:
    """Ever sparser sets of ticks."""
    low, high = axis.limits
    finest = 0 if axis.kind == "ratings" else math.floor(math.log10((high - low) / _MOST_TICKS))
    for step in _round_steps(finest):
        yield _multiples(step, low, high)


def _log_ticks(axis: ScoreAxis) -> Iterator[list[float]]:
    """Ever sparser sets of ticks: 1, 2 and 5 in each decade, and then whole decades."""
    low, high = axis.limits
    first, last = math.log10(low), math.log10(high)
    decades = range(math.floor(first), math.ceil(last))
    finest = (digit * 10.0**power for power in decades for digit in (1, 2, 5))
    yield [score for score in finest if low <= score <= high]
    for step in _round_steps(0):
        yield [10**power for power in _multiples(step, first, last)]


def _round_steps(first_power: int) -> Iterator[float]:
    return (digit * 10.0**power for power in count(first_power) for digit in (1, 2, 5))


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [times * step for times in range(math.ceil(low / step), math.floor(high / step) + 1)]
