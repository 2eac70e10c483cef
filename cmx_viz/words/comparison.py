"""A comparison of models in words that claim no more than the data shows."""

import math
from collections.abc import Mapping

from cmx_viz.core.comparison import Comparison, Difference
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.sweep import Sweep
from cmx_viz.words import numbers, uncertainty
from cmx_viz.words.page import Page, Table
from cmx_viz.words.sweeps import cautions
from cmx_viz.words.wording import in_sentence, positive_class, quoted, remarks, wording


def verdicts(comparison: Comparison) -> list[str]:
    """A sentence for each pair, on the leading metric."""
    leading = [d for d in comparison.differences if d.metric == comparison.differences[0].metric]
    found = [_verdict(difference, comparison) for difference in leading]
    if not all(_is_clear(difference) for difference in leading):
        found.append("No clear difference does not mean that two models are equally good.")
    for name, model in comparison.models.items():
        doubts = cautions(model) if isinstance(model, Sweep) else []
        found += [f"{quoted(name)}: {text}" for text in doubts]
    return found


def comparison_page(comparison: Comparison) -> Page:
    intervals = comparison.intervals
    models: Mapping[str, ConfusionMatrix | Sweep] = comparison.models
    first, columns = next(iter(models.values())), next(iter(intervals.values()))
    level = uncertainty.level_name(comparison.level)
    own = Table(
        ["Metric", *models],
        [
            [i.title, *(uncertainty.with_span(row[m]) for row in intervals.values())]
            for m, i in columns.items()
        ],
        caption=f"Each model ({level} in brackets)",
    )
    several = len(models) > 2
    paired = Table(
        ["Models", "Metric", "Difference", level, "Holm-adjusted p" if several else "p"],
        [
            [
                f"{d.second} − {d.first}",
                d.interval.title,
                *_gap(d),
                numbers.p_value(d.p_adjusted)[2:].removeprefix("= "),
            ]
            for d in comparison.differences
        ],
        names=2,
        caption="Paired differences",
    )
    notes = uncertainty.methods_used(i for row in intervals.values() for i in row.values())
    tests = (
        "DeLong's test" if isinstance(first, Sweep) else "exact McNemar test, Newcombe's interval"
    )
    notes.append(f"Differences: {tests}." + " Only the p-values are adjusted." * several)
    notes += [text for model in models.values() for text in remarks(model)]
    title = f"{len(models)} models on the same {numbers.count(first.total)} {wording(first).cases}"
    if first.pos_label is not None:
        title += f". {positive_class(first.classes)}"
    sentences = verdicts(comparison)
    return Page(
        title=title, tables=[own, paired], sentences=sentences, notes=[*dict.fromkeys(notes)]
    )


def _is_clear(difference: Difference) -> bool:
    excludes_zero = difference.low > 0 or difference.high < 0
    return excludes_zero and difference.p_adjusted < 1 - difference.interval.level


def _gap(difference: Difference) -> tuple[str, str]:
    """The difference and its interval. A difference of percentages is in points."""
    unit = difference.interval.unit
    size, span = numbers.value(difference.estimate, unit), uncertainty.span(difference.interval)
    return ("+" * (difference.estimate > 0) + size).replace("%", " points"), span.replace("%", "")


def _verdict(difference: Difference, comparison: Comparison) -> str:
    first, second = quoted(difference.first), quoted(difference.second)
    metric = in_sentence(difference.interval.title)
    size, span = _gap(difference)
    p = "adjusted " * (len(comparison.models) > 2) + numbers.p_value(difference.p_adjusted)
    evidence = f"({size}; {uncertainty.level_name(comparison.level)} {span}; {p})"
    if math.isnan(difference.p_adjusted):
        return f"These cases cannot test the {metric} of {second} against {first} {evidence}."
    if _is_clear(difference):
        way = "higher" if difference.estimate > 0 else "lower"
        return f"{second} has {way} {metric} than {first} {evidence}."
    return (
        f"These cases show no clear difference in {metric} between {second} and {first} {evidence}."
    )
