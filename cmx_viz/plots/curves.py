"""ROC and precision-recall curves."""

import math
from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from matplotlib.axes import Axes

from cmx_viz.core.coerce import as_folds, as_sweeps
from cmx_viz.core.intervals import z_score
from cmx_viz.core.ranking import Ranking
from cmx_viz.core.scoring import SweepOptions
from cmx_viz.core.sweep import Sweep
from cmx_viz.core.types import Column
from cmx_viz.plots.chart import Chart, series_style, unit_axis
from cmx_viz.views import theme
from cmx_viz.views.curves import PR, ROC, UNIT_LIMITS, Curve
from cmx_viz.words import numbers, uncertainty
from cmx_viz.words.sweeps import cautions
from cmx_viz.words.wording import positive_class, remarks

_MOST_NAMED_CLASSES = 10
_WEAKEST = 5


class CurveOptions(SweepOptions, total=False):
    threshold: float | None
    band: bool
    level: float
    folds: Column
    title: str | None
    ax: Axes | None


def plot_roc(source: Any, y_score: Column = None, **options: Unpack[CurveOptions]) -> Axes:
    """Draw ROC curves, with each area in the legend.

    Parameters
    ----------
    source, y_score
        A sweep, a dict of sweeps or a comparison; or the actual classes with their scores, a dict
        of models' scores, or a table with a score for each class. A list of sweeps is folds.
    threshold
        Mark this threshold on each curve.
    band, level
        Shade the Wilson intervals at each threshold, and give the area's interval.
    folds
        The cross-validation fold of each row: draws each fold, their mean and their spread.
    title, ax
        As in every plot. The other options are those of ``sweep``.

    Examples
    --------
    >>> ax = cmx.plot_roc([0, 0, 1, 1], {"old": [0.2, 0.6, 0.6, 0.9], "new": [1, 2, 3, 4]})
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['old: AUC 0.875', 'new: AUC 1.000', 'Chance']
    """
    return _plot(ROC, source, y_score, **options)


def plot_pr(source: Any, y_score: Column = None, **options: Unpack[CurveOptions]) -> Axes:
    """Draw precision-recall curves in steps, so that each area is the average precision.

    It takes the same arguments as ``plot_roc``.

    Examples
    --------
    >>> ax = cmx.plot_pr(cmx.examples.airport(), threshold=0.5)
    """
    return _plot(PR, source, y_score, **options)


def frame_curve(ax: Axes, ticks: int = 6) -> None:
    ax.set(xlim=UNIT_LIMITS, ylim=UNIT_LIMITS)
    unit_axis(ax.xaxis, ticks)
    unit_axis(ax.yaxis, ticks)


def _plot(
    curve: Curve,
    source: Any,
    y_score: Column,
    *,
    threshold: float | None = None,
    band: bool = False,
    level: float = 0.95,
    folds: Column = None,
    title: str | None = None,
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    is_folds = folds is not None or (
        isinstance(source, list | tuple) and any(isinstance(s, Sweep) for s in source[:1])
    )
    if is_folds:
        sweeps = {
            f"Fold {at}": one for at, one in enumerate(as_folds(source, y_score, folds, options), 1)
        }
    else:
        sweeps = as_sweeps(source, y_score, options)
    first = next(iter(sweeps.values()))
    is_classes = len(sweeps) == 1 and first.pos_label is None
    curves = dict(sweeps)
    if is_classes:
        curves = {
            name: first.one_vs_rest(label)
            for name, label in zip(first.classes.names, first.labels, strict=True)
        }
    rankings = {name: one.ranking for name, one in curves.items()}
    # Whatever can be refused is worked out before a figure is opened.
    marked = {} if threshold is None else {name: one.at(threshold) for name, one in curves.items()}
    spans = {name: one.interval(curve.area, level=level) for name, one in curves.items() if band}

    chart = Chart(ax)
    frame_curve(chart.ax)
    notes = [
        f"{name}: {text}" if name else text
        for name, one in sweeps.items()
        for text in cautions(one)
    ]
    if is_folds:
        _draw_folds(chart, curve, list(rankings.values()))
        named = []
    elif is_classes and len(rankings) > _MOST_NAMED_CLASSES:
        named = _draw_crowd_of_classes(chart, curve, rankings)
        notes.append(f"The {len(named)} classes with the lowest {curve.area_name} are named.")
    else:
        named = list(rankings)
    for at, name in enumerate(named):
        style, ranking = series_style(at), rankings[name]
        label = curve.area_label(ranking)
        if band and not math.isnan(spans[name].low):
            label += f" ({uncertainty.span(spans[name])})"
            chart.band(curve.band(ranking, z_score(level)), style["color"])
        chart.line(curve.points(ranking), f"{name}: {label}" if name else label, **style)
    _draw_chance(chart, curve, list(rankings.values()), pooled=is_folds)
    for at, name in enumerate(marked if is_folds else named if marked else []):
        x, y = (marked[name].metric(metric) for metric in (curve.x, curve.y))
        cut = numbers.threshold(threshold or 0, rankings[name])
        chart.dot(
            x, y, theme.INK, "" if at else f"Threshold {cut}" + " (no point)" * math.isnan(x + y)
        )
    if band and named:
        notes.append(
            f"Bands: {uncertainty.level_name(level)} at each threshold; brackets: of the area."
        )
    positives = {positive_class(one.classes) for one in sweeps.values()}
    about = positives.pop() if len(positives) == 1 else "Each model has its own positive class"
    if is_classes:
        about = f"Each class against the rest: macro {curve.area_label(first)}"
    notes += dict.fromkeys(text for one in sweeps.values() for text in remarks(one))
    return chart.finish(title or curve.title, *curve.long_axis_titles, [f"{about}.", *notes])


def _draw_chance(chart: Chart, curve: Curve, rankings: list[Ranking], pooled: bool) -> None:
    lines = np.array([curve.chance(ranking) for ranking in rankings])
    if pooled or np.allclose(lines, lines[0]):
        line = lines.mean(axis=0)
        chart.guide(
            line, "Chance" if curve is ROC else f"Chance {numbers.value(line[0, 1], 'index')}"
        )
    elif len(lines) <= _MOST_NAMED_CLASSES:
        for at, line in enumerate(lines):
            look = {"color": series_style(at)["color"], "linestyle": ":", "linewidth": chart.scale}
            chart.line(line, "Chance, for each" * (at == len(lines) - 1), **look)


def _draw_faint(chart: Chart, curves: list[Any], label: str) -> None:
    """Many curves as one line, broken by gaps."""
    joined = np.concatenate([np.vstack([points, [np.nan, np.nan]]) for points in curves])
    chart.line(joined, label, color=theme.RULE, alpha=0.45, linewidth=0.7 * chart.scale, zorder=1)


def _draw_crowd_of_classes(
    chart: Chart, curve: Curve, rankings: Mapping[str, Ranking]
) -> list[str]:
    """Draw all but the weakest classes faintly, and say which those are."""
    names = list(rankings)
    order = np.argsort([getattr(ranking, curve.area) for ranking in rankings.values()], stable=True)
    others = [curve.points(rankings[names[at]], 300) for at in order[_WEAKEST:]]
    _draw_faint(chart, others, f"{len(others):,} other classes")
    return [names[at] for at in order[:_WEAKEST]]


def _draw_folds(chart: Chart, curve: Curve, rankings: list[Ranking]) -> None:
    """Averaged vertically (Fawcett 2006), so the mean curve's area is the mean area."""
    defined = [ranking for ranking in rankings if not math.isnan(getattr(ranking, curve.area))]
    if len(defined) < 2:
        raise ValueError(
            "A mean and spread need two folds or more that have cases of both classes."
        )
    curves = [curve.points(ranking) for ranking in defined]
    _draw_faint(chart, curves, f"{len(defined)} folds")
    x = np.linspace(0, 1, 1001)
    heights = np.array([np.interp(x, *points.T) for points in curves])
    mean, spread = heights.mean(axis=0), heights.std(axis=0, ddof=1)
    areas = [getattr(ranking, curve.area) for ranking in defined]
    figures = (numbers.value(float(v), "index") for v in (np.mean(areas), np.std(areas, ddof=1)))
    points = np.column_stack([x, mean])
    label = f"Mean {curve.area_name} {' ± '.join(figures)}"
    chart.line(np.vstack([[0, 0], points]) if curve is ROC else points, label, **series_style(0))
    outline = np.column_stack(
        [np.append(x, x[::-1]), np.append(mean + spread, (mean - spread)[::-1])]
    )
    chart.band(outline.clip(0, 1), theme.SERIES[0], "± 1 SD across folds")
