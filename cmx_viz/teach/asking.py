"""The one call that makes a question."""

from dataclasses import replace
from os import PathLike
from typing import Any, Unpack

import numpy as np

from cmx_viz.core.base.options import MatrixOptions
from cmx_viz.core.base.types import Average, Column, Label, Layout
from cmx_viz.core.evaluation.coerce import as_matrix
from cmx_viz.core.metrics.metric import Metric, find_metric
from cmx_viz.core.metrics.tally import CELLS
from cmx_viz.examples import rain
from cmx_viz.teach.bank import COURSE, from_bank
from cmx_viz.teach.cells import fill_in, name_cell
from cmx_viz.teach.fresh import fresh_numbers
from cmx_viz.teach.metric_question import metric_question
from cmx_viz.teach.question import Question
from cmx_viz.teach.widget import Quiz
from cmx_viz.words.arrangement import Arrangement


class QuizOptions(MatrixOptions, total=False):
    prompt: str
    hint: str
    bank: str | PathLike[str]
    random_state: int
    layout: Layout
    label: Label
    average: Average
    cell: str
    beta: float
    cost_fp: float
    cost_fn: float


def quiz(
    source: Any = None,
    y_pred: Column = None,
    ask: str | Metric | None = None,
    **options: Unpack[QuizOptions],
) -> Quiz:
    """A question that marks itself, and says what went wrong in a wrong answer.

    ==============================  ============================================
    ``quiz(cm, "recall")``          Work out a metric
    ``quiz(cm, "name_cell")``       Name one of the four cells
    ``quiz(cm, "fill_in")``         Fill in the matrix from a story
    ``quiz("rain-accuracy")``       A question kept by name in a bank
    ``quiz(cmx.Choice(...))``       Your own ``Choice`` or ``Calculation``
    ==============================  ============================================

    Raw columns may stand in for the matrix: ``quiz(y_true, y_pred, "recall")``.

    Parameters
    ----------
    random_state
        Keep the story but make up new counts, on which the usual mistakes give different answers.
    layout
        How the matrix is drawn.
    label, average
        With three classes or more, ask about one class or about an average.
    cell
        For "name_cell", which of "TP", "FN", "FP" and "TN". By default it is an error.
    prompt, hint
        Your own words in place of the usual ones.
    bank
        The path of a TOML file of your own questions. By default it is the course's.
    beta, cost_fp, cost_fn
        The metric's parameters.

    Examples
    --------
    >>> check = cmx.quiz(cmx.examples.rain(), "recall")
    >>> check.answer("75%").message
    'That is precision: you divided by the column of the days forecast as rain. ...'
    >>> check.answer("3/5").correct
    True
    """
    rest: dict[str, Any] = dict(options)
    words = {name: rest.pop(name) for name in ("prompt", "hint") if name in rest}
    if ask is None:
        y_pred, ask = None, y_pred
    if source is None:
        source, ask = rain(), ask or "recall"
    if ask is None and isinstance(source, str | Question):
        question = (
            from_bank(source, rest.pop("bank", COURSE)) if isinstance(source, str) else source
        )
        _refuse(rest, "a question that is already written")
    elif isinstance(ask, str | Metric):
        question = _about_matrix(source, y_pred, ask, rest)
    else:
        raise TypeError("Say last what to ask, as in cmx.quiz(cm, 'recall').")
    return Quiz(replace(question, **words))


def _about_matrix(source: Any, y_pred: Column, ask: str | Metric, rest: dict[str, Any]) -> Question:
    reading = {name: rest.pop(name) for name in MatrixOptions.__annotations__ if name in rest}
    layout, seed = rest.pop("layout", "sklearn"), rest.pop("random_state", None)
    matrix = as_matrix(source, y_pred, reading, layout)
    Arrangement.of(matrix, layout)
    generator = np.random.default_rng(seed)
    if ask in ("name_cell", "fill_in"):
        usual = "FN" if seed is None else CELLS[generator.integers(1, 3)]
        cell = str(rest.pop("cell", usual)).upper() if ask == "name_cell" else ""
        _refuse(rest, repr(ask))
        matrix = matrix if seed is None else fresh_numbers(matrix, [], generator)
        return name_cell(matrix, cell, layout) if cell else fill_in(matrix, layout)
    which = {name: rest.pop(name) for name in ("label", "average") if name in rest}
    metric = find_metric(ask, **rest)
    matrix = matrix if seed is None else fresh_numbers(matrix, [metric], generator)
    return metric_question(matrix, metric, layout=layout, **which)


def _refuse(options: dict[str, Any], what: str) -> None:
    if options:
        raise TypeError(f"{next(iter(options))}= does not apply to {what}.")
