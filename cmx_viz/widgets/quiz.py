"""Any check in a notebook: it keeps the learner's progress, and ties widgets to it."""

from typing import Any

import ipywidgets as w

from cmx_viz.teach.card import draw_card, still_card
from cmx_viz.teach.presenting import as_text
from cmx_viz.teach.progress import Progress, after_answer, after_help
from cmx_viz.teach.question import Mark, Question
from cmx_viz.views.drawing import theme
from cmx_viz.widgets.answer_boxes import form_rows
from cmx_viz.widgets.live import Live
from cmx_viz.widgets.stock import button


class Quiz(Live):
    """A question with its controls, as made by ``quiz``.

    A wrong answer is diagnosed. A second one adds the hint, and a third the working.

    Parameters
    ----------
    question : Choice or Calculation
        What is asked. Its ``mark`` judges an answer without counting it.

    See Also
    --------
    quiz : Ask a question.
    Mark : The verdict on one answer.

    Examples
    --------
    >>> check = cmx.quiz(cmx.examples.rain(), "recall")
    >>> [check.answer(typed).verdict for typed in ("75%", "80%")]
    ['wrong', 'wrong']
    >>> check.hinted, check.worked, check.solved
    (True, False, False)
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        self._prompt, self._figure, self._feedback = w.HTML(), w.HTML(), w.HTML()
        self._help = button("", lambda: self._show(after_help(question, self._progress)))
        self._show(Progress())
        rows = form_rows(question.form, self.answer, self._help)
        column = w.VBox([*rows, self._feedback], layout={"flex": "1 1 26em", "min_width": "0"})
        body = w.HBox([self._figure, column], layout={"flex_flow": "row wrap"})
        outline = {"border": f"1px solid {theme.RULE}", "padding": "8px 12px", "max_width": "66em"}
        super().__init__(w.VBox([self._prompt, body], layout=outline))

    @property
    def marks(self) -> list[Mark]:
        """The marks so far."""
        return list(self._progress.marks)

    @property
    def solved(self) -> bool:
        """Whether any answer was right."""
        return self._progress.solved

    @property
    def hinted(self) -> bool:
        """Whether the hint has been given."""
        return self._progress.hinted

    @property
    def worked(self) -> bool:
        """Whether the working is on show."""
        return self._progress.worked

    def answer(self, answer: Any) -> Mark:
        """Answer from Python, as if in the widget: a number, a letter, or a dict of the cells."""
        self._show(after_answer(self.question, self._progress, answer))
        return self._progress.marks[-1]

    def without_kernel(self) -> dict[str, Any]:
        return {"text/plain": repr(self), "text/html": still_card(self.question)}

    def __repr__(self) -> str:
        return as_text(self.question)

    def _show(self, progress: Progress) -> None:
        self._progress = progress
        card = draw_card(self.question, progress)
        self._prompt.value = card.prompt
        self._figure.value = card.figure
        self._figure.layout.display = None if card.figure else "none"
        self._feedback.value = card.feedback
        self._help.description = card.help_label
        self._help.disabled = not card.can_help
