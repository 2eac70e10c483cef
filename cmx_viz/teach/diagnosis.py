"""The wrong answers that learners give for a metric, derived from the catalogue's formulas."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from cmx_viz.core.base.story import Story
from cmx_viz.core.base.types import Average, Layout
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.metrics.catalogue import Catalogue
from cmx_viz.core.metrics.formula import Formula, Values, as_proportion, is_operation
from cmx_viz.core.metrics.metric import Metric, metrics
from cmx_viz.core.metrics.tally import CELLS
from cmx_viz.teach.cells import GROUPS, SWAPPED_CLASSES, SWAPPED_ERRORS
from cmx_viz.words.explanation import AVERAGING
from cmx_viz.words.wording import in_sentence, upper_first

# Two formulas that agree on these unrelated counts are the same formula.
_PROBE = dict(zip(CELLS, np.array([[53.0, 7], [17, 31], [29, 11], [101, 3]]), strict=True))


class Mistake(NamedTuple):
    value: Any
    why: str


def two_class_mistakes(
    metric: Metric, cells: Values, story: Story, layout: Layout = "sklearn"
) -> list[Mistake]:
    """The likeliest first. The cells may be arrays, to try many matrices at once."""
    cells = {cell: np.asarray(count, float) for cell, count in cells.items()}
    with np.errstate(all="ignore"):
        slips = list(zip(_slips(metric, cells), _slips(metric, _PROBE), strict=True))
    others = {other: other.of_cells(_PROBE) for other in _rivals(metric)}
    own = metric.of_cells(_PROBE)
    found = []
    for slip, probed in slips:
        if np.allclose(probed.value, own):
            continue
        twin = next((m for m, value in others.items() if np.allclose(value, probed.value)), None)
        if twin is None:
            found.append(slip)
        else:
            del others[twin]
            found.append(Mistake(slip.value, _mix_up(metric, twin, story, layout, slip.why)))
    return found + [Mistake(m.of_cells(cells), _mix_up(metric, m, story, layout)) for m in others]


def many_class_mistakes(matrix: ConfusionMatrix, metric: Metric, average: Average) -> list[Mistake]:
    """For an average over the classes, or a metric of the whole matrix."""
    name, value = in_sentence(metric.heading), matrix.metric(metric, average=average)
    found = []
    for how, meaning in AVERAGING.items() if average != "binary" else ():
        if how != average:
            other = matrix.metric(metric, average=how)  # type: ignore[call-overload]
            found.append(Mistake(other, f"That is the {how} average. {meaning}"))
    for rival in _rivals(metric):
        title = in_sentence(rival.heading)
        if rival.whole is not None:
            found.append(Mistake(matrix.metric(rival), f"That is {title}, not {name}."))
        elif average != "binary":
            why = f"That is the {average} average of {title}, not of {name}."
            found.append(Mistake(matrix.metric(rival, average=average), why))
    return [*found, *_complement(metric, value)]


def _rivals(metric: Metric) -> list[Metric]:
    """The other metrics, with those in the same unit first."""
    others = [m for m in metrics() if m.formula is not metric.formula and not m.parameters]
    return sorted(others, key=lambda other: other.unit != metric.unit)


def _slips(metric: Metric, cells: Values) -> Iterator[Mistake]:
    def swapped(places: dict[str, str]) -> Any:
        return metric.evaluate({cell: cells[places[cell]] for cell in CELLS})

    name, values = in_sentence(metric.heading), {**cells, **metric.arguments}
    yield Mistake(swapped(SWAPPED_ERRORS), "You may have swapped FP and FN.")
    yield Mistake(
        swapped(SWAPPED_CLASSES), f"That is the other class's {name}. Check which is positive."
    )
    yield from _complement(metric, metric.of_cells(cells))
    if is_operation(metric.formula, "/"):
        top, bottom = (part.evaluate(values) for part in metric.formula.parts)
        yield Mistake(bottom / top, "Your fraction is upside down.")
        yield Mistake(top, "That is only the top of the fraction. Now divide.")
        if as_proportion(metric.formula):
            yield Mistake(top / (bottom - top), "You left the top's own cases out of the bottom.")
            yield Mistake(top / sum(cells.values()), "You divided by everything in the matrix.")
    if metric.formula is Catalogue.f1.formula:
        mean = (Catalogue.precision + Catalogue.recall) / 2
        why = "That is the plain mean of precision and recall. F1 is their harmonic mean."
        yield Mistake(mean.evaluate(cells), why)
    for parameter in metric.parameters:
        if parameter**2 in metric.walk():
            root = {parameter.name: math.sqrt(metric.arguments[parameter.name])}
            unsquared = metric.given(**root).of_cells(cells)
            yield Mistake(unsquared, f"You did not square {parameter.sign}.")


def _complement(metric: Metric, value: Any) -> Iterator[Mistake]:
    if metric.bounds == (0, 1):
        yield Mistake(1 - value, f"That is 1 minus the {in_sentence(metric.heading)}.")


def _mix_up(asked: Metric, given: Metric, story: Story, layout: Layout, slip: str = "") -> str:
    """What to say to someone who gave one metric for another."""
    title = in_sentence(given.heading)
    wanted, used = as_proportion(asked.formula), as_proportion(given.formula)
    if wanted and used and wanted[0].symbols == used[0].symbols:
        right, wrong = (_group(sides[1], story, layout) for sides in (wanted, used))
        if right and wrong:
            opening = f"That is {title}: you divided by {wrong}."
            return f"{opening} {upper_first(asked.heading)} divides by {right}. {slip}".strip()
    if slip:
        return f"That is {title}. {slip.replace('That is', 'It is', 1)}"
    return f"That is {title}. It answers another question: {given.question.format(**vars(story))}"


def _group(whole: Formula, story: Story, layout: Layout) -> str:
    axis, words = GROUPS.get(frozenset(symbol.name for symbol in whole.symbols), ("", ""))
    line = "row" if (axis == "actual") == (layout != "clinical") else "column"
    return (f"the {line} of " if axis else "") + words.format(**vars(story))
