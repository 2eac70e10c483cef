"""A question whose answer is a number."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from cmx_viz.core.base.messages import check_choice
from cmx_viz.teach.forms import NumberBox
from cmx_viz.teach.question import Mark, Question
from cmx_viz.teach.typed import TypedNumber, read
from cmx_viz.words import numbers

_NEARLY = 0.03
_CLOSE = Mark("close", "Keep more digits, and round only at the end. A fraction is fine.")


@dataclass(frozen=True, kw_only=True, repr=False)
class Calculation(Question):
    """A question whose answer is a number, to show with ``quiz``.

    Parameters
    ----------
    prompt : str
        The question.
    hint : str, default=''
        Shown after the second wrong answer, or on request.
    working : str, default=''
        Shown after the third wrong answer or the right one, or on request.
    matrix : ConfusionMatrix, optional
        A matrix to show beside the question, without its margins.
    layout : {'sklearn', 'positive-first', 'clinical'}, default='sklearn'
        How that matrix is shown.
    explanation : Explanation, optional
        Typeset working from ``explain``, shown in place of the plain one.
    answer : float
        The exact answer. NaN stands for "undefined".
    mistakes : dict of float to str, optional
        Likely wrong answers, each with what went wrong.
    unit : {'share', 'index', 'ratio', 'amount'}, default='share'
        A share is shown as a percentage. It and an index also take 60 for 60%.

    See Also
    --------
    quiz : Show the question.
    Choice : A question with options.

    Examples
    --------
    >>> question = cmx.Calculation(
    ...     prompt="Recall is 60%. What share of the positives is missed?",
    ...     answer=0.4,
    ...     mistakes={0.6: "That is the share found."},
    ... )
    >>> question.mark("2/5").correct, question.mark("60%").message
    (True, 'That is the share found.')
    """

    answer: float
    mistakes: Mapping[float, str] = field(default_factory=dict)
    unit: Literal["share", "index", "ratio", "amount"] = "share"

    def __post_init__(self) -> None:
        check_choice("unit", self.unit, ("share", "index", "ratio", "amount"))
        for number in (self.answer, *self.mistakes):
            if not isinstance(number, int | float | np.number):
                raise TypeError(f"An answer or a mistake is a number, as in 0.6, not {number!r}.")

    @property
    def form(self) -> NumberBox:
        return NumberBox(placeholder=self.example)

    @property
    def example(self) -> str:
        """The forms that an answer may take."""
        return "decimal, % or fraction" if self._is_part_of_one else "number"

    @property
    def solution(self) -> str:
        return self.working or f"The answer is {numbers.spoken(self.answer, self.unit)}."

    @property
    def _is_part_of_one(self) -> bool:
        return self.unit in ("share", "index")

    def mark(self, answer: str | float) -> Mark:
        text = np.format_float_positional(answer) if isinstance(answer, float) else str(answer)
        meanings = read(text, may_be_percent=self._is_part_of_one)
        if not meanings:
            return Mark("unread", f"Type a {self.example}, or “undefined”. Work out any sum first.")
        diagnosis = self._diagnosis(meanings)
        if fitting := next((one for one in meanings if one.stands_for(self.answer)), None):
            # One digit cannot tell the answer from a mistake that rounds the same way.
            is_unclear = diagnosis and fitting.has_one_digit and not fitting.equals(self.answer)
            return _CLOSE if is_unclear else Mark("right")
        if diagnosis:
            return Mark("wrong", diagnosis)
        if any(one.cuts_short(self.answer) for one in meanings):
            return Mark("right")
        if any(self._is_close(one) for one in meanings):
            return _CLOSE
        return Mark("wrong", self._last_resort(meanings))

    def _diagnosis(self, meanings: list[TypedNumber]) -> str:
        """Name the nearest mistake that fits; of equals, the first listed."""
        fitting = [
            (0 if one.equals(value) else abs(one.value - value), why)
            for value, why in self.mistakes.items()
            for one in meanings
            if one.stands_for(value)
        ]
        return min(fitting, key=lambda fit: round(fit[0], 9))[1] if fitting else ""

    def _is_close(self, typed: TypedNumber) -> bool:
        if not math.isfinite(self.answer) or not typed.step:
            return False
        if self.unit == "amount":
            return typed.rounds(self.answer)
        too_coarse = typed.step <= 0.1 or not self._is_part_of_one
        near = abs(typed.value - self.answer) <= _NEARLY * abs(self.answer)
        return near or (too_coarse and typed.rounds(self.answer))

    def _last_resort(self, meanings: list[TypedNumber]) -> str:
        if math.isnan(self.answer):
            return "Look at what you divide by. Is there anything to take a share of?"
        if math.isinf(self.answer):
            return "Look at what you divide by. What happens as it shrinks to zero?"
        if not math.isfinite(meanings[0].value):
            return "This one has an ordinary value: nothing is divided by zero."
        if self._is_part_of_one and meanings[0].stands_for(100 * self.answer):
            return "If that is a percentage, add the % sign."
        if self._is_part_of_one and all(abs(one.value) > 1 for one in meanings):
            return "This one cannot be more than 1, or 100%."
        return "That matches none of the usual slips. Check the numbers you used, then the sum."
