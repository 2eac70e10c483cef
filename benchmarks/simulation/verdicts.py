"""How often a comparison claims a gain, in one design."""

from typing import NamedTuple

import numpy as np

import cmx_viz as cmx
from simulation.populations import Model, class_rates, correlated


class Claims(NamedTuple):
    design: str
    ours: float
    """The share of samples in which the sentence claims some gain."""
    delong: float = float("nan")


def _claims(comparison, metric=None):
    return any(d.is_clear for d in comparison.differences if metric in (None, d.metric))


def _scored(seed, samples, sizes, models, correlation):
    generator, ill = np.random.default_rng(seed), np.repeat([True, False], sizes)
    for _ in range(samples):
        draws = correlated(generator, len(models), len(ill), correlation)
        pairs = enumerate(zip(models, draws, strict=True))
        yield ill, {f"m{at}": model.scores(ill, z, ill.mean()) for at, (model, z) in pairs}


def equal_scores(seed, samples, sizes, value, shapes, correlation, area=None):
    """Models of equal AUC under the default verdict, or of an equal ``area`` as ``metric=``."""
    models = [Model(shape, value, area or "roc_auc") for shape in shapes]
    claims = [
        _claims(cmx.compare(ill, scores, metric=area, outputs="scores"))
        for ill, scores in _scored(seed, samples, sizes, models, correlation)
    ]
    kinds = f"{len(shapes)} alike, {shapes[0]}" if len(set(shapes)) == 1 else " / ".join(shapes)
    name = "AP" if area == "average_precision" else "AUC"
    return Claims(
        f"{sizes[0]}/{sizes[1]}, {name} {value}, {kinds}, r = {correlation}", np.mean(claims)
    )


def power(seed, samples, sizes, auc, shape, correlation):
    """The gap is 2.2 standard errors, which DeLong's test finds about 60% of the time."""
    alike = _scored(seed, 200, sizes, [Model(shape, auc)] * 2, correlation)
    gaps = [np.subtract(*(cmx.sweep(ill, s).roc_auc for s in both.values())) for ill, both in alike]
    models = [Model(shape, auc + side * 1.1 * np.std(gaps)) for side in (-1, 1)]
    claims = [
        [
            _claims(cmx.compare(ill, scores, outputs="scores", method=method), "roc_auc")
            for method in (None, "delong")
        ]
        for ill, scores in _scored(seed, samples, sizes, models, correlation)
    ]
    design = f"{sizes[0]}/{sizes[1]}, AUC {auc}, {shape}, r = {correlation}"
    return Claims(design, *np.mean(claims, axis=0))


def equal_predictions(seed, samples, sizes, accuracy, count, correlation, asked=()):
    """``count`` models with the same rates. ``asked`` is a metric and perhaps an average."""
    generator = np.random.default_rng(seed)
    cumulative = class_rates(generator, sizes, accuracy).cumsum(axis=1)[:, :-1]
    actual = np.arange(len(sizes)).repeat(sizes)
    options = dict(zip(("metric", "average"), asked, strict=False))
    claims = []
    for _ in range(samples):
        shared, own = generator.random(len(actual)), generator.random((count, len(actual)))
        draws = np.where(generator.random(own.shape) < correlation, shared, own)
        models = {f"m{at}": (u[:, None] > cumulative[actual]).sum(1) for at, u in enumerate(draws)}
        claims.append(_claims(cmx.compare(actual, models, labels=range(len(sizes)), **options)))
    classes = (
        "/".join(map(str, sizes))
        if len(sizes) < 4
        else f"{len(sizes)} classes from {max(sizes)} to {min(sizes)}"
    )
    design = f"{classes}, {count} alike, {' '.join(asked) or 'default'}, r = {correlation}"
    return Claims(design, np.mean(claims))
