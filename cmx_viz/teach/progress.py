"""A learner's tries at one question: a state, and the two pure steps that change it."""

from dataclasses import dataclass, replace
from typing import Any

from cmx_viz.teach.question import Mark, Question

_WRONG_BEFORE_HINT = 2
_WRONG_BEFORE_WORKING = 3


@dataclass(frozen=True)
class Progress:
    marks: tuple[Mark, ...] = ()
    wrong_answers: tuple[Any, ...] = ()
    hinted: bool = False
    worked: bool = False

    @property
    def solved(self) -> bool:
        return any(mark.correct for mark in self.marks)

    @property
    def last_mark(self) -> Mark | None:
        return self.marks[-1] if self.marks else None


def after_answer(question: Question, progress: Progress, answer: Any) -> Progress:
    """Mark an answer. A second wrong one brings the hint, and a third the working."""
    mark, wrong = question.mark(answer), progress.wrong_answers
    # Leaving the box and pressing Check both send the answer, but it is one try.
    if mark.verdict == "wrong" and answer not in wrong:
        wrong = (*wrong, answer)
    return Progress(
        marks=(*progress.marks, mark),
        wrong_answers=wrong,
        hinted=progress.hinted or len(wrong) >= _WRONG_BEFORE_HINT,
        worked=progress.worked or mark.correct or len(wrong) >= _WRONG_BEFORE_WORKING,
    )


def after_help(question: Question, progress: Progress) -> Progress:
    """Give the hint, or the working if no hint is left to give."""
    worked = progress.worked or not has_hint_left(question, progress)
    return replace(progress, hinted=True, worked=worked)


def has_hint_left(question: Question, progress: Progress) -> bool:
    return bool(question.hint) and not progress.hinted
