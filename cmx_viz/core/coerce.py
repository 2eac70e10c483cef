"""A verb takes a value, or the raw columns that would make one. This is where that happens."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cmx_viz.core.comparison import Comparison
from cmx_viz.core.counting import MatrixOptions, confusion_matrix
from cmx_viz.core.inputs.coded import Coded, read_labels
from cmx_viz.core.inputs.containers import rereadable
from cmx_viz.core.inputs.numeric import read_numbers
from cmx_viz.core.inputs.outputs import named_columns
from cmx_viz.core.inputs.resolve import resolve
from cmx_viz.core.inputs.rows import check_options, read_rows, split_options
from cmx_viz.core.inputs.seen import Seen
from cmx_viz.core.inputs.spelling import sort_labels
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.scoring import Scoring, SweepOptions, rank, sweep
from cmx_viz.core.sweep import Sweep
from cmx_viz.core.tables import from_table
from cmx_viz.core.types import Column, Layout

_MOST_FOLDS = 200
_TABLE_OPTIONS = ("labels", "pos_label", "display_labels", "story", "ignore", "inconclusive")


def as_matrix(
    source: Any, y_pred: Column, options: Mapping[str, Any], layout: Layout = "sklearn"
) -> ConfusionMatrix:
    """From a matrix, a table of counts, or the actual and predicted columns."""
    check_options(options, MatrixOptions)
    if isinstance(source, Sweep):
        raise TypeError("A sweep holds a matrix for every threshold. Choose one: sw.at(threshold).")
    if isinstance(source, ConfusionMatrix):
        _refuse_extras(y_pred, options, "matrix", "pos_label", "display_labels", "story")
        return source.relabel(**options) if options else source
    if y_pred is not None:
        return confusion_matrix(source, y_pred, **options)
    _refuse_extras(None, options, "table", *_TABLE_OPTIONS)
    if layout != "sklearn":
        raise ValueError(
            f"It is unclear whether layout={layout!r} is how this table is written or how to show "
            f"it. Read it first, as with cmx.from_table(table, layout={layout!r}), and pass that."
        )
    return from_table(source, **options)


def as_sweep(source: Any, y_score: Column, options: Mapping[str, Any]) -> Sweep:
    """From a sweep, or the actual classes and their scores."""
    check_options(options, SweepOptions)
    if isinstance(source, Sweep):
        _refuse_extras(y_score, options, "sweep", "display_labels", "story")
        return source.relabel(**options) if options else source
    if isinstance(source, ConfusionMatrix) or y_score is None:
        raise TypeError(
            "This needs scores, such as model.predict_proba(X). Give the actual classes and the "
            "scores, or cmx.sweep(y_true, y_score)."
        )
    return sweep(source, y_score, **options)


def as_sweeps(source: Any, y_score: Column, options: Mapping[str, Any]) -> dict[str, Sweep]:
    """One sweep or several, by name. A lone sweep has the name ""."""
    if isinstance(source, Comparison):
        source = source.models
    if isinstance(source, Mapping):
        found = {n: as_sweep(one, y_score, options) for n, one in named_columns(source).items()}
    elif isinstance(y_score, Mapping):
        found = _on_the_same_rows(source, named_columns(y_score), options)
    else:
        found = {"": as_sweep(source, y_score, options)}
    if not found:
        raise ValueError("The dict of models is empty. Give at least one, as in {'old': a}.")
    return found


def _on_the_same_rows(
    y_true: Column, models: dict[str, Column], options: Mapping[str, Any]
) -> dict[str, Sweep]:
    """A row that one model lacks is dropped for all, or their curves could not be compared."""
    reading, naming = split_options(options, SweepOptions)
    wanted = {f"model {name!r}": (scores, read_numbers) for name, scores in models.items()}
    rows = read_rows(y_true, wanted, **reading)
    columns = zip(models, rows.columns.values(), strict=True)
    return {name: rank(rows, scores, **naming) for name, scores in columns}


def as_folds(
    source: Any, y_score: Column, folds: Column, options: Mapping[str, Any]
) -> list[Sweep]:
    """A sweep for each fold, from a list of sweeps or a column that names each row's fold."""
    if folds is None:
        return [as_sweep(one, y_score, options) for one in source]
    reading, naming = split_options(options, SweepOptions)
    rows = read_rows(
        source, {"y_score": (y_score, read_numbers), "folds": (folds, _read_folds)}, **reading
    )
    column = rows.columns["folds"]
    # A fold may lack a class, so all of them use the classes of the whole.
    scoring = Scoring.of(rows, rows.columns["y_score"], **naming)
    seen = Seen.of(column)
    names = sort_labels(set(seen.labels.values()))
    if not 2 <= len(names) <= _MOST_FOLDS:
        raise ValueError(f"folds= names {len(names):,} folds; it takes 2 to {_MOST_FOLDS}.")
    fold_of = column.lookup(resolve([seen], labels=names).lookups[0])
    parts = (rows.where(fold_of == fold) for fold in range(len(names)))
    return [scoring.sweep(part, part.columns["y_score"]) for part in parts]


def _read_folds(folds: Any, role: str) -> Coded:
    """Each row's fold, from a column or from the (train, test) pairs that a splitter gives."""
    if hasattr(folds, "get_n_splits"):
        raise TypeError("folds= takes the splits and not the splitter: folds=cv.split(X, y).")
    folds = rereadable(folds)
    first = folds[0] if isinstance(folds, list | tuple) and folds else None
    if not (isinstance(first, list | tuple) and len(first) == 2):
        return read_labels(folds, role)
    tests = [np.asarray(test) for _, test in folds]
    rows = np.concatenate(tests)
    if not np.array_equal(np.sort(rows), np.arange(len(rows))):
        raise ValueError(
            "These splits do not test each row exactly once, so one column cannot hold their "
            "scores. Make a sweep of each split's test rows, and pass the list of sweeps."
        )
    return read_labels(np.repeat(np.arange(len(tests)), [*map(len, tests)])[rows.argsort()], role)


def _refuse_extras(column: Column, options: Mapping[str, Any], what: str, *allowed: str) -> None:
    if column is not None:
        raise TypeError(f"A {what} is already counted, so it takes no second column.")
    if extras := [name for name in options if name not in allowed]:
        raise TypeError(
            f"{extras[0]}= is for raw columns, but this {what} is already counted. "
            "Give it to the call that reads the columns."
        )
