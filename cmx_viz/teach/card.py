"""A check as markup, at any stage of a learner's progress."""

from typing import NamedTuple

from cmx_viz.html.markup import render
from cmx_viz.teach.forms import CountGrid
from cmx_viz.teach.presenting import shown
from cmx_viz.teach.progress import Progress, has_hint_left
from cmx_viz.teach.question import Question


class Card(NamedTuple):
    """All that a check shows, apart from the form that takes the answer."""

    prompt: str
    figure: str
    """Empty where the question has no matrix, or the form stands in for it."""
    feedback: str
    help_label: str
    can_help: bool


def draw_card(question: Question, progress: Progress) -> Card:
    return Card(
        prompt=render("quiz_prompt.html", question=question),
        figure=_figure(question, progress),
        feedback=_feedback(question, progress),
        help_label="Hint" if has_hint_left(question, progress) else "Show answer",
        can_help=not progress.worked,
    )


def still_card(question: Question) -> str:
    """Draw the question for a page where it cannot be answered."""
    return render("quiz.html", **shown(question))


def _figure(question: Question, progress: Progress) -> str:
    if question.matrix is None or isinstance(question.form, CountGrid):
        return ""
    parts = shown(question, hinted=progress.hinted, worked=progress.worked)
    return render("quiz_figure.html", **parts)


def _feedback(question: Question, progress: Progress) -> str:
    mark = progress.last_mark
    # The right option's own explanation is its working.
    mark_says_it_all = mark is not None and mark.correct and mark.message and not question.working
    return render(
        "quiz_feedback.html",
        question=question,
        mark=mark,
        hint=question.hint if progress.hinted and not progress.worked else "",
        worked=progress.worked and not mark_says_it_all,
    )
