"""A question that marks itself in a notebook."""

from typing import Any

import ipywidgets as w

from cmx_viz.html.markup import render
from cmx_viz.teach import answer_boxes
from cmx_viz.teach.calculation import Calculation
from cmx_viz.teach.cells import FillIn
from cmx_viz.teach.choice import Choice
from cmx_viz.teach.display import as_text, shown
from cmx_viz.teach.question import Mark, Question
from cmx_viz.views.drawing import theme
from cmx_viz.widgets.controls import button
from cmx_viz.widgets.live import Live


class Quiz(Live):
    """A question with its controls. Made by ``quiz``.

    A wrong answer is diagnosed. A second one adds the hint, and a third the working.

    Attributes
    ----------
    question
        What is asked. Its ``mark`` judges an answer without counting it.
    marks
        The marks so far.
    hinted, worked
        Whether the hint and the working are on show.
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        self.marks: list[Mark] = []
        self.hinted = self.worked = False
        self._wrong_answers: list[Any] = []
        self._figure, self._feedback = w.HTML(), w.HTML()
        self._help = button("Hint", self._help_more)
        column = w.VBox(
            [*self._controls(), self._feedback], layout={"flex": "1 1 26em", "min_width": "0"}
        )
        self._refresh()
        card = w.VBox(
            [
                w.HTML(render("quiz_prompt.html", question=question)),
                w.HBox([self._figure, column], layout={"flex_flow": "row wrap"}),
            ],
            layout={
                "border": f"1px solid {theme.RULE}",
                "padding": "8px 12px",
                "max_width": "66em",
            },
        )
        super().__init__(card)

    @property
    def solved(self) -> bool:
        return any(self.marks)

    def answer(self, answer: Any) -> Mark:
        """Answer from Python, as if in the widget: a number, a letter, or a dict of the cells."""
        mark = self.question.mark(answer)
        self.marks.append(mark)
        # Leaving the box and pressing Check both send the answer, but it is one try.
        if mark.verdict == "wrong" and answer not in self._wrong_answers:
            self._wrong_answers.append(answer)
        self.hinted |= len(self._wrong_answers) >= 2
        self.worked |= len(self._wrong_answers) >= 3 or mark.correct
        self._refresh()
        return mark

    def without_kernel(self) -> dict[str, Any]:
        return {"text/plain": repr(self), "text/html": render("quiz.html", **shown(self.question))}

    def __repr__(self) -> str:
        return as_text(self.question)

    def _controls(self) -> list[w.Widget]:
        question, above, beside = self.question, [], []
        if isinstance(question, Calculation):
            beside = answer_boxes.number_box(question, self.answer)
        elif isinstance(question, Choice):
            above = [answer_boxes.option_rows(question, self.answer)]
        elif isinstance(question, FillIn):
            grid, check = answer_boxes.count_grid(question, self.answer)
            above, beside = [grid], [check]
        layout = {"flex_flow": "row wrap", "margin": "6px 0 0 0"}
        return [*above, w.HBox([*beside, self._help], layout=layout)]

    def _help_more(self) -> None:
        self.worked = self.hinted or not self.question.hint
        self.hinted = True
        self._refresh()

    def _refresh(self) -> None:
        question, mark = self.question, self.marks[-1] if self.marks else None
        parts = shown(question, hinted=self.hinted, worked=self.worked)
        has_figure = question.matrix is not None and not isinstance(question, FillIn)
        self._figure.value = render("quiz_figure.html", **parts) if has_figure else ""
        self._figure.layout.display = None if has_figure else "none"
        self._feedback.value = render(
            "quiz_feedback.html",
            question=question,
            mark=mark,
            hint=question.hint if self.hinted and not self.worked else "",
            # The right option's own explanation is its working.
            worked=self.worked and not (mark and mark.message and not question.working),
        )
        self._help.description = "Hint" if question.hint and not self.hinted else "Show answer"
        self._help.disabled = self.worked
