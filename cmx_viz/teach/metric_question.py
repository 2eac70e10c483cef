"""A calculation from any matrix and any metric."""

import math

from cmx_viz.core.base.types import Average, Label, Layout
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.metric import Metric
from cmx_viz.teach.calculation import Calculation
from cmx_viz.teach.diagnosis import Mistake, many_class_mistakes, two_class_mistakes
from cmx_viz.words import numbers, working
from cmx_viz.words.explanation import AVERAGING, Explanation, explain, subject_of
from cmx_viz.words.reasons import form
from cmx_viz.words.wording import in_sentence, joined, quoted, wording


def metric_question(
    matrix: ConfusionMatrix,
    metric: Metric,
    *,
    label: Label = None,
    average: Average = "binary",
    layout: Layout = "sklearn",
) -> Calculation:
    if label is None:
        # A zoom hides cases that the answer needs.
        matrix = matrix.unzoomed
    matrix.require_class_sizes("A question")
    subject = subject_of(matrix, label, average)
    if average is None or (len(subject) > 2 and metric.whole is None and average == "binary"):
        raise ValueError(
            f"With {len(matrix):,} classes, each has its own {metric.name}. Ask about one with "
            f"label={matrix.labels[0]!r}, or about all with average='macro'."
        )
    found = explain(subject, metric, average=average)
    if average == "binary" and subject.pos_label is not None:
        mistakes = two_class_mistakes(metric, subject.cells(), wording(subject), layout)
    else:
        mistakes = many_class_mistakes(subject, metric, average)
    asked = _named(metric, average)
    if label is not None:
        asked += f" for the class {quoted(matrix.classes.names[matrix.classes.index(label)])}"
    return Calculation(
        prompt=_prompt(asked, metric),
        answer=found.value,
        mistakes=_by_value(mistakes, found.value),
        unit=metric.unit,
        hint=_hint(subject, metric, found, average),
        working=f"{found.working}. {found.sentence}",
        matrix=matrix,
        layout=layout,
        explanation=found,
    )


def _named(metric: Metric, average: Average) -> str:
    """Name what is asked for, as in "the recall" or "Youden's J"."""
    name = in_sentence(metric.heading)
    if average != "binary":
        return f"the {average} average of {name}"
    is_someones = name[0].isupper() and "'s " in name
    return name if is_someones else f"the {name}"


def _prompt(asked: str, metric: Metric) -> str:
    settings = [
        f"the {parameter.sign} is {numbers.intermediate(metric.arguments[parameter.name])}"
        for parameter in metric.parameters
        if parameter.sign not in metric.title
    ]
    return f"What is {asked}, if {joined(settings)}?" if settings else f"What is {asked}?"


def _hint(matrix: ConfusionMatrix, metric: Metric, found: Explanation, average: Average) -> str:
    formula = form(matrix, metric)[0] if average == "binary" else metric.formula
    line = f"{metric.heading} = {working.as_line(working.in_symbols(formula))}."
    return " ".join(filter(None, [found.question, line, found.key, AVERAGING.get(average)]))


def _by_value(mistakes: list[Mistake], answer: float) -> dict[float, str]:
    """Index the mistakes by their number. Where several share one, the likeliest speaks."""
    found: dict[float, str] = {}
    if math.isnan(answer):
        found[0] = "Zero would be a share of something. What do you divide by here?"
    for value, why in mistakes:
        if math.isfinite(value) and not any(math.isclose(value, seen) for seen in (answer, *found)):
            found[float(value)] = why
    return found
