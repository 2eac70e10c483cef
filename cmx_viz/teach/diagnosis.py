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
from cmx_viz.teach.cell_questions import GROUPS, SWAPPED_CLASSES, SWAPPED_ERRORS
from cmx_viz.words.explanation import AVERAGING
from cmx_viz.words.wording import in_sentence, upper_first

# Two formulas that agree on these unrelated counts are the same formula.
_PROBE = dict(zip(CELLS, np.array([[53.0, 7], [17, 31], [29, 11], [101, 3]]), strict=True))


class Mistake(NamedTuple):
    value: Any
    why: str


class _Slip(NamedTuple):
    """A wrong way to work a formula: the value that it gives, what that is, and what to do."""

    value: Any
    what: str = ""
    advice: str = ""

    def told(self, subject: str = "That") -> str:
        naming = f"{subject} is {self.what}." if self.what else ""
        return f"{naming} {self.advice}".strip()


def two_class_mistakes(
    metric: Metric, cells: Values, story: Story, layout: Layout = "sklearn"
) -> list[Mistake]:
    """List the mistakes, likeliest first. The cells may be arrays, to try many matrices at once."""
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
            found.append(Mistake(slip.value, slip.told()))
        else:
            del others[twin]
            found.append(Mistake(slip.value, _mix_up(metric, twin, story, layout, slip)))
    return found + [Mistake(m.of_cells(cells), _mix_up(metric, m, story, layout)) for m in others]


def many_class_mistakes(matrix: ConfusionMatrix, metric: Metric, average: Average) -> list[Mistake]:
    """List the mistakes for an average over the classes, or for a metric of the whole matrix."""
    name, value = in_sentence(metric.heading), matrix.metric(metric, average=average)
    found = []
    for how, meaning in AVERAGING.items():
        if average not in ("binary", how):
            other = matrix.metric(metric, average=how)  # type: ignore[call-overload]
            found.append(Mistake(other, f"That is the {how} average. {meaning}"))
    for rival in _rivals(metric):
        title = in_sentence(rival.heading)
        if rival.whole is not None:
            found.append(Mistake(matrix.metric(rival), f"That is {title}, not {name}."))
        elif average != "binary":
            why = f"That is the {average} average of {title}, not of {name}."
            found.append(Mistake(matrix.metric(rival, average=average), why))
    return found + [Mistake(slip.value, slip.told()) for slip in _complement(metric, value)]


def _rivals(metric: Metric) -> list[Metric]:
    """The other metrics, with those in the same unit first."""
    others = [m for m in metrics() if m.formula is not metric.formula and not m.parameters]
    return sorted(others, key=lambda other: other.unit != metric.unit)


def _slips(metric: Metric, cells: Values) -> Iterator[_Slip]:
    def swapped(places: dict[str, str]) -> Any:
        return metric.evaluate({cell: cells[places[cell]] for cell in CELLS})

    name, values = in_sentence(metric.heading), {**cells, **metric.arguments}
    yield _Slip(swapped(SWAPPED_ERRORS), advice="You may have swapped FP and FN.")
    yield _Slip(swapped(SWAPPED_CLASSES), f"the other class's {name}", "Check which is positive.")
    yield from _complement(metric, metric.of_cells(cells))
    if is_operation(metric.formula, "/"):
        top, bottom = (part.evaluate(values) for part in metric.formula.parts)
        yield _Slip(bottom / top, advice="Your fraction is upside down.")
        yield _Slip(top, "only the top of the fraction", "Now divide.")
        if as_proportion(metric.formula):
            advice = "You left the top's own cases out of the bottom."
            yield _Slip(top / (bottom - top), advice=advice)
            yield _Slip(
                top / sum(cells.values()), advice="You divided by everything in the matrix."
            )
    if metric.formula is Catalogue.f1.formula:
        mean = (Catalogue.precision + Catalogue.recall) / 2
        what = "the plain mean of precision and recall"
        yield _Slip(mean.evaluate(cells), what, "F1 is their harmonic mean.")
    for parameter in metric.parameters:
        if parameter**2 in metric.walk():
            root = {parameter.name: math.sqrt(metric.arguments[parameter.name])}
            unsquared = metric.given(**root).of_cells(cells)
            yield _Slip(unsquared, advice=f"You did not square {parameter.sign}.")


def _complement(metric: Metric, value: Any) -> Iterator[_Slip]:
    if metric.bounds == (0, 1):
        yield _Slip(1 - value, f"1 minus the {in_sentence(metric.heading)}")


def _mix_up(
    asked: Metric, given: Metric, story: Story, layout: Layout, slip: _Slip | None = None
) -> str:
    """What to say to someone who gave one metric for another."""
    title = in_sentence(given.heading)
    wanted, used = as_proportion(asked.formula), as_proportion(given.formula)
    if wanted and used and wanted[0].symbols == used[0].symbols:
        right, wrong = (_group(sides[1], story, layout) for sides in (wanted, used))
        if right and wrong:
            said = (
                f"That is {title}: you divided by {wrong}. "
                f"{upper_first(asked.heading)} divides by {right}."
            )
            return said if slip is None else f"{said} {slip.told()}"
    if slip is not None:
        return f"That is {title}. {slip.told(subject='It')}"
    return f"That is {title}. It answers another question: {given.question.format(**vars(story))}"


def _group(whole: Formula, story: Story, layout: Layout) -> str:
    """Say who is in a denominator, and in which row or column. Empty if they are in neither."""
    axis, words = GROUPS.get(frozenset(symbol.name for symbol in whole.symbols), ("", ""))
    group = words.format(**vars(story))
    if not axis:
        return group
    in_rows = "predicted" if layout == "clinical" else "actual"
    return f"the {'row' if axis == in_rows else 'column'} of {group}"
