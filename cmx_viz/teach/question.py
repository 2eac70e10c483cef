"""What every kind of question has, and the mark that an answer gets."""

from dataclasses import dataclass
from typing import Any, Literal

from cmx_viz.core.base.types import Layout
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.teach.forms import Form
from cmx_viz.words.explanation import Explanation


@dataclass(frozen=True)
class Mark:
    """The verdict on an answer, and why.

    Parameters
    ----------
    verdict : {'right', 'wrong', 'close', 'unread'}
        'close' asks for more digits, and 'unread' for an answer in another form. Neither is held
        against a learner.
    message : str, default=''
        What the learner is told.

    See Also
    --------
    Quiz : Marks each answer, and keeps the marks.

    Examples
    --------
    >>> mark = cmx.quiz(cmx.examples.rain(), "recall").answer("3/5")
    >>> mark.verdict, mark.correct
    ('right', True)
    """

    verdict: Literal["right", "wrong", "close", "unread"]
    message: str = ""

    @property
    def correct(self) -> bool:
        """Whether the answer was right. A mark is also true or false by this."""
        return self.verdict == "right"

    def __bool__(self) -> bool:
        return self.correct


@dataclass(frozen=True, kw_only=True, repr=False)
class Question:
    """What is asked. A kind of question gives ``form``, ``mark`` and ``solution``."""

    prompt: str
    hint: str = ""
    working: str = ""
    matrix: ConfusionMatrix | None = None
    layout: Layout = "sklearn"
    explanation: Explanation | None = None
    """The typeset working, where the question is about a metric."""

    @property
    def form(self) -> Form:
        """How the answer is given."""
        raise NotImplementedError

    def mark(self, answer: Any) -> Mark:
        """Mark one answer. The question keeps no record of it."""
        raise NotImplementedError

    @property
    def solution(self) -> str:
        """The right answer and how to reach it, as plain text."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.prompt}>"
