"""From several models' columns to a comparison."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple, Unpack, get_args

import numpy as np

from cmx_viz.core.base.documenting import documented
from cmx_viz.core.base.messages import check_choice
from cmx_viz.core.base.notes import Note
from cmx_viz.core.base.options import (
    SHARED,
    MatrixOptions,
    MetricArguments,
    chosen_options,
    take_options,
)
from cmx_viz.core.base.types import Average, Column
from cmx_viz.core.evaluation.comparison import Comparison, Difference
from cmx_viz.core.evaluation.paired_areas import RankedRows, area_test
from cmx_viz.core.evaluation.paired_matrices import joint_cases, metric_test
from cmx_viz.core.inputs.columns.coded import read_labels
from cmx_viz.core.inputs.columns.numeric import read_numbers
from cmx_viz.core.inputs.labels.outputs import (
    Outputs,
    as_classes,
    kind_of_outputs,
    named_columns,
    read_output,
)
from cmx_viz.core.inputs.labels.seen import Seen
from cmx_viz.core.inputs.rows import Reader, Rows, read_rows
from cmx_viz.core.matrix.counting import tabulate
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.matrix.matrix_intervals import Method
from cmx_viz.core.metrics.areas import AREA_TITLES, Area
from cmx_viz.core.metrics.measure import Measure
from cmx_viz.core.metrics.metric import Metric, area_named, find_metric
from cmx_viz.core.scores.area_intervals import AREA_METHODS, AreaMethod
from cmx_viz.core.scores.scoring import Scoring
from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.core.stats.interval import Interval, require_sample, where_it_applies, z_score
from cmx_viz.core.stats.paired import Test, holm

_READERS: dict[Outputs | None, Reader] = {
    "scores": read_numbers,
    "classes": read_labels,
    None: read_output,
}


class CompareOptions(MatrixOptions, MetricArguments, total=False):
    pass


class _Judged(NamedTuple):
    """A metric of the verdict, with the test for any two models by name."""

    key: str
    title: str
    unit: str
    bounds: tuple[float, float]
    test: Callable[[str, str], Test]


@documented(SHARED, CompareOptions)
def compare(
    y_true: Column,
    models: Any,
    *,
    metric: str | Metric | None = None,
    average: Average = "binary",
    method: AreaMethod | Method | None = None,
    level: float = 0.95,
    outputs: Outputs | None = None,
    low_is_positive: bool | Collection[str] | Mapping[str, bool] = False,
    **options: Unpack[CompareOptions],
) -> Comparison:
    """Say what each model gains and loses against the others, on the same cases.

    Parameters
    ----------
    models : dict or DataFrame
        From each model's name to its scores, or to its predicted classes. With missing='drop', a
        row that any model lacks is dropped for all.
    metric : str or Metric
        What the verdict is about: 'roc_auc' or 'average_precision' for scores, and any metric for
        predictions. By default it is about several, so that a trade-off shows.
    method : str
        For scores, the test and the intervals: 'cmx-jackknife' (this project's own, the default),
        'delong' or 'bootstrap'. For predictions, each model's own intervals, as in report.
    outputs : {'scores', 'classes'}
        What the models give, for whole numbers that could be either.
    low_is_positive : bool or list of str
        True if low means positive for every model's scores, or the names of those where it does.

    Returns
    -------
    Comparison
        Each model's figures, the paired differences, and a sentence on them.

    See Also
    --------
    plot_roc : Draw a comparison of scores.

    Examples
    --------
    >>> found = cmx.compare([1] * 6 + [0] * 2, {"old": [0] * 8, "new": [1] * 6 + [0] * 2})
    >>> found.differences[0].estimate, round(found.differences[0].p_value, 5)
    (0.75, 0.03125)
    """
    _refuse_finished(y_true, models)
    named = named_columns(models)
    if len(named) < 2:
        raise ValueError("compare takes two models or more, as in {'old': a, 'new': b}.")
    z_score(level)
    check_choice("outputs", outputs, _READERS)
    rest = chosen_options(options, CompareOptions)
    arguments = take_options(rest, MetricArguments.__annotations__)
    area, falling = area_named(metric), _pointing_down(low=low_is_positive, names=list(named))
    asked = None if metric is None or area else Measure(find_metric(metric, **arguments), average)
    check_choice("average", average, get_args(Average))
    if asked is None and (arguments or average != "binary"):
        raise TypeError(
            "An average or a parameter needs a metric of predicted classes, as in metric='f1', "
            "average='macro'."
        )
    signs: dict[Outputs, list[str]] = {
        "scores": _given(
            metric=area, low_is_positive=falling, method=method in ("delong", "bootstrap")
        ),
        "classes": _given(metric=asked, inconclusive=rest.get("inconclusive")),
    }
    outputs = (
        outputs
        or ("classes" if asked else None)
        or next((kind for kind in signs if signs[kind]), None)
    )
    _refuse_other_signs(outputs, signs)

    sources = {f"model {name!r}": (column, _READERS[outputs]) for name, column in named.items()}
    rows = read_rows(y_true, sources, rest, MatrixOptions)
    require_sample(rows.basis)
    rows = replace(rows, columns=dict(zip(named, rows.columns.values(), strict=True)))
    listed = len(rows.naming.get("labels", ()))
    if (outputs or kind_of_outputs(Seen.of(rows.truth), rows.columns, listed)) == "scores":
        check_choice("For scores, method", method, (*get_args(AreaMethod), None))
        return _compare_scores(rows, area, falling, level, method)
    check_choice("For predicted classes, method", method, (*get_args(Method), None))
    rows = replace(rows, columns={name: as_classes(one) for name, one in rows.columns.items()})
    return _compare_predictions(rows, asked, level, method)


def _given(**options: object) -> list[str]:
    return [name for name, value in options.items() if value]


def _refuse_other_signs(outputs: Outputs | None, signs: Mapping[Outputs, list[str]]) -> None:
    for kind, options in signs.items():
        if options and kind != outputs:
            raise ValueError(
                f"This {options[0]}= is for {'predicted ' if kind == 'classes' else ''}{kind}, but "
                f"the rest of the call says that the models give {outputs}."
            )


def _refuse_finished(y_true: Any, models: Any) -> None:
    given = [y_true, models]
    for several in (y_true, models):
        if isinstance(several, Mapping):
            given += several.values()
        elif isinstance(several, list | tuple):
            given += several[:1]
    if any(isinstance(one, ConfusionMatrix | Sweep) for one in given):
        raise TypeError(
            "The tests pair each case across the models, so compare takes their columns of "
            "predictions or scores, not a finished matrix or sweep: "
            "cmx.compare(y_true, {'old': a, 'new': b})."
        )


def _pointing_down(
    *, low: bool | Collection[str] | Mapping[str, bool], names: list[str]
) -> list[str]:
    """The models whose low scores mean positive."""
    if not isinstance(low, Collection):
        return names if low else []
    if not isinstance(low, Mapping):
        low = dict.fromkeys([low] if isinstance(low, str) else low, True)
    for name in low:
        check_choice("low_is_positive", str(name), names)
    return [str(name) for name, is_low in low.items() if is_low]


def _compare_scores(
    rows: Rows,
    chosen: Area | None,
    falling: list[str],
    level: float,
    method: str | None,
) -> Comparison:
    sweeps, ranked = {}, {}
    for name, scores in rows.columns.items():
        scoring = replace(Scoring.of(rows, scores), low_is_positive=name in falling)
        sweeps[name] = sweep = Sweep.of(rows, scores, scoring)
        if len(sweep.classes) > 2 or np.isnan(sweep.roc_auc):
            raise ValueError(
                "Comparing scores needs cases of exactly two classes. With more, compare the "
                "predicted classes, or give one class's column with labels= and pos_label=."
            )
        ranked[name] = RankedRows.of(
            sweep.ranking, *next(scoring.columns(rows, scores)), rows.weights
        )
    if chosen and method:
        check_choice(f"For {chosen}, method", method, AREA_METHODS[chosen])

    def judged(area: Area) -> _Judged:
        own = where_it_applies(method, AREA_METHODS[area])
        return _Judged(
            area,
            AREA_TITLES[area],
            "index",
            (0, 1),
            lambda a, b: area_test(ranked[a], ranked[b], area, level, own),
        )

    leading = _differences(judged(chosen or "roc_auc"), sweeps, level, risk=1 - level)
    if chosen:
        return Comparison(sweeps, tuple(leading), level, method, is_default=False)
    # The second metric is judged only after the first, so the two share no risk.
    following = [
        replace(second, is_clear=second.is_clear and first.is_clear)
        for first, second in zip(
            leading,
            _differences(judged("average_precision"), sweeps, level, 1 - level),
            strict=True,
        )
    ]
    return Comparison(sweeps, (*leading, *following), level, method)


def _compare_predictions(
    rows: Rows, chosen: Measure | None, level: float, method: str | None
) -> Comparison:
    if rows.naming.get("inconclusive") == "drop":
        rows = _without_inconclusive(rows)
    matrices, cells = {}, {}
    for name, output in rows.columns.items():
        matrices[name], reading = tabulate(rows, output)
        cells[name] = reading.cell_of_each_row(rows.truth, output)
    tested, others = ["accuracy", "recall", "specificity"], ["precision", "f1"]
    if any(matrix.pos_label is None for matrix in matrices.values()):
        tested, others = ["accuracy", "balanced_accuracy"], ["mcc"]
        # One model may name a third class, and all of them are judged by the same metrics.
        for name, matrix in matrices.items():
            matrices[name] = replace(matrix, classes=replace(matrix.classes, positive=None))
    usual = [Measure(find_metric(name)) for name in (*tested, *others)]
    if chosen and chosen.metric.better is None:
        raise ValueError(
            f"{chosen.metric.title} is the same for every model. Choose another metric."
        )
    if (
        chosen
        and chosen.is_whole
        and not chosen.metric.whole
        and max(map(len, matrices.values())) > 2
    ):
        raise ValueError(f"Each class has its own {chosen.metric.name}. Add average='macro'.")
    joint = {
        (a, b): joint_cases((matrices[a], matrices[b]), (cells[a], cells[b]), rows.weights)
        for a, b in combinations(matrices, 2)
    }

    def judged(asked: Measure) -> _Judged:
        metric, average = asked.metric, asked.average
        return _Judged(
            asked.key,
            asked.title,
            metric.unit,
            metric.bounds,
            lambda a, b: metric_test(*joint[a, b], metric, average, level),
        )

    verdict = [chosen] if chosen else usual[: len(tested)]
    risk = (1 - level) / len(verdict)
    differences = [d for one in verdict for d in _differences(judged(one), matrices, level, risk)]
    listed = {asked.key: asked for asked in (*verdict, *usual)}
    return Comparison(
        matrices, tuple(differences), level, method, tuple(listed.values()), is_default=not chosen
    )


def _without_inconclusive(rows: Rows) -> Rows:
    """The tests are paired, so a case that one model leaves open is dropped for all."""
    unclear = np.zeros(len(rows.truth), bool)
    for output in rows.columns.values():
        _, reading = tabulate(rows, output)
        unclear |= reading.is_unclear(rows.truth.positions(), output.positions())
    if unclear.all():
        raise ValueError("No rows are left to compare: each is inconclusive for some model.")
    if not unclear.any():
        return rows
    cases = (unclear if rows.weights is None else rows.weights[unclear]).sum()
    note = Note("Cases left out for every model, as some result is inconclusive", int(cases))
    return replace(rows.where(~unclear), notes=(*rows.notes, note))


def _differences(
    judged: _Judged, names: Iterable[str], level: float, risk: float
) -> Sequence[Difference]:
    """Every pair of models on one metric. ``risk`` is the chance allowed for a false claim."""
    pairs = list(combinations(names, 2))
    tests = [judged.test(a, b) for a, b in pairs]
    adjusted = holm(np.array([test.p_value for test in tests])).tolist()
    widest = judged.bounds[1] - judged.bounds[0]
    found = []
    for (a, b), test, p_adjusted in zip(pairs, tests, adjusted, strict=True):
        # Two values of a metric cannot lie further apart than its range.
        low, high = np.clip([test.low, test.high], -widest, widest).tolist()
        interval = Interval(test.gap, low, high, level, test.method, judged.title, judged.unit)
        is_clear = p_adjusted < risk and (low > 0 or high < 0)
        found.append(Difference(a, b, judged.key, interval, test.p_value, p_adjusted, is_clear))
    return found
