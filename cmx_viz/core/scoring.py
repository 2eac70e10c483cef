"""From a column of labels and their scores to a sweep."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from cmx_viz.core.classes import Classes
from cmx_viz.core.counting import ColumnOptions
from cmx_viz.core.inputs.numeric import Numeric, has_two_values_at_most, read_numbers
from cmx_viz.core.inputs.resolve import Seen, resolve
from cmx_viz.core.inputs.rows import Rows, read_rows
from cmx_viz.core.inputs.score_tables import classes_named_by, columns_by_class
from cmx_viz.core.messages import listing
from cmx_viz.core.notes import Note
from cmx_viz.core.ranking import Ranking
from cmx_viz.core.story import Story
from cmx_viz.core.sweep import Sweep
from cmx_viz.core.types import Array, Column, DisplayLabels, Label, Missing


class SweepOptions(ColumnOptions, total=False):
    low_is_positive: bool


def sweep(
    y_true: Column,
    y_score: Column,
    *,
    data: Any = None,
    labels: Iterable[Label] | None = None,
    display_labels: DisplayLabels | None = None,
    pos_label: Label = None,
    sample_weight: Column = None,
    counts: Column = None,
    missing: Missing = "raise",
    low_is_positive: bool = False,
    story: Story | None = None,
) -> Sweep:
    """Count the four outcomes at every threshold of a score.

    Parameters
    ----------
    y_true
        The actual class of each case.
    y_score
        A score for each case, in any units; it is never transformed or flipped. Or a table with a
        column for each class: a frame binds by column name, an array by sorted class order.
    low_is_positive
        For a marker where low means ill: flag ``score <= threshold``.

    The other options are those of ``confusion_matrix``.

    Examples
    --------
    >>> sw = cmx.sweep([0, 0, 1, 1], [0.2, 0.6, 0.6, 0.9])
    >>> sw.roc_auc, round(sw.average_precision, 4), sw.at(0.6).tolist()
    (0.875, 0.8333, [[1, 1], [0, 2]])
    """
    rows = read_rows(
        y_true,
        {"y_score": (y_score, read_numbers)},
        data=data,
        sample_weight=sample_weight,
        counts=counts,
        missing=missing,
    )
    naming: dict[str, Any] = {"labels": labels, "display_labels": display_labels}
    return rank(
        rows, rows.columns["y_score"], low_is_positive, story, pos_label=pos_label, **naming
    )[0]


def rank(
    rows: Rows,
    scores: Numeric,
    low_is_positive: bool = False,
    story: Story | None = None,
    **naming: Any,
) -> tuple[Sweep, Array, Array]:
    """The sweep of some rows, with the scores and the positive rows behind its last ranking."""
    if not isinstance(low_is_positive, bool | np.bool):
        raise TypeError(
            "low_is_positive= is True or False here. For models that point different ways, name "
            "them: cmx.compare(y_true, models, low_is_positive=['ferritin'])."
        )
    truth = Seen(rows.truth, rows.truth.used())
    is_table = scores.array.ndim > 1
    if is_table and naming.get("labels") is None:
        naming["labels"] = classes_named_by(scores, truth)
    if not is_table and len(truth.distinct) > 2:
        _refuse_swapped(scores, truth)
    resolved = resolve([truth], **naming)
    classes, (lookup,) = resolved.classes, resolved.lookups
    notes = rows.notes + resolved.notes
    columns = {_positive(classes): scores.array} if not is_table else {}
    if is_table:
        positions = columns_by_class(scores, classes, truth)
        wanted = range(len(classes)) if len(classes) > 2 else [_positive(classes)]
        columns = {at: np.ascontiguousarray(scores.array[:, positions[at]]) for at in wanted}
        if len(classes) > 2 and positions != sorted(positions) and scores.names is None:
            order = listing([classes.labels[positions.index(at)] for at in range(len(classes))])
            notes += (Note(f"The scores' columns were read in sorted class order: {order}."),)
        if len(classes) == 2:
            used = positions[wanted[0]]
            which = f"“{scores.names[used]}”" if scores.names else f"{used} (counting from 0)"
            notes += (Note(f"Scores are column {which}, for “{classes.names[wanted[0]]}”."),)
    rankings = []
    for at, column in columns.items():
        is_positive = rows.truth.rows_with([value for value in truth.used if lookup[value] == at])
        rankings.append(Ranking.of(column, is_positive, rows.weights, low_is_positive))
    return Sweep(tuple(rankings), classes, rows.basis, story, notes), column, is_positive


def _positive(classes: Classes) -> int:
    if len(classes) > 2:
        raise ValueError(
            f"y_true has {len(classes):,} classes ({listing(classes.labels)}), but there is one "
            "column of scores. Give a column for each class, as predict_proba does, or set one "
            f"class against the rest: cmx.sweep(y_true == {classes.labels[-1]!r}, y_score)."
        )
    if classes.positive is None:
        raise ValueError(
            "Which class do high scores point to? It cannot be told from "
            f"{listing(classes.labels)}. Say which is positive: "
            f"cmx.sweep(y_true, y_score, pos_label={classes.labels[-1]!r})."
        )
    return classes.positive


def _refuse_swapped(scores: Numeric, truth: Seen) -> None:
    all_numbers = not any(isinstance(label, str) for label in truth.distinct)
    if all_numbers and has_two_values_at_most(scores.array):
        raise ValueError(
            f"y_true has {len(truth.distinct):,} different numbers and y_score at most two. The "
            "actual classes come first, so swap them: cmx.sweep(y_true, y_score)."
        )
