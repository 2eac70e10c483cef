"""Intervals in words."""

import math
from collections.abc import Iterable

from cmx_viz.core.intervals import Interval
from cmx_viz.words import numbers
from cmx_viz.words.wording import in_sentence, joined

METHODS = {
    "wilson": "Wilson",
    "exact": "Clopper-Pearson",
    "log": "log method",
    "bayes": "Dirichlet posterior",
    "score": "score method",
    "delong": "DeLong",
    "bootstrap": "stratified bootstrap",
    "newcombe": "Newcombe",
}


def level_name(level: float) -> str:
    return f"{100 * level:g}% CI"


def span(interval: Interval) -> str:
    if math.isnan(interval.low):
        return numbers.DASH
    return " to ".join(numbers.value(end, interval.unit) for end in (interval.low, interval.high))


def with_span(interval: Interval) -> str:
    """For a cell of a table."""
    estimate = numbers.value(interval.estimate, interval.unit)
    return estimate if math.isnan(interval.low) else f"{estimate} ({span(interval)})"


def describe(interval: Interval) -> str:
    estimate = numbers.value(interval.estimate, interval.unit)
    if math.isnan(interval.low):
        return f"{interval.title} {estimate} (too few cases for an interval)"
    method = METHODS[interval.method]
    return f"{interval.title} {estimate} ({level_name(interval.level)} {span(interval)}, {method})"


def methods_used(intervals: Iterable[Interval]) -> list[str]:
    """One sentence that names each method, or none when there are no intervals."""
    titles: dict[str, dict[str, None]] = {}
    for interval in intervals:
        if not math.isnan(interval.low):
            titles.setdefault(interval.method, {})[in_sentence(interval.title)] = None
    if len(titles) == 1:
        return [f"Intervals: {METHODS[next(iter(titles))]}."]
    scopes = {"log": "ratios", "bayes": "the rest"}
    scopes |= {
        method: "proportions" for method in ("wilson", "exact") if len(titles.get(method, ())) > 4
    }
    parts = [
        f"{METHODS[method]} for {scopes.get(method) or joined(list(titles[method]))}"
        for method in METHODS
        if method in titles
    ]
    return [f"Intervals: {', '.join(parts)}."] if parts else []
