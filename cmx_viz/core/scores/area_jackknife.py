"""How far each case moves an area under a curve.

Cases that stand alike move it alike. So the kinds of case are, from the highest step down: the
positives at each step, the negatives just above each step, those below the last, and the negatives
tied with each step.
"""

import numpy as np

from cmx_viz.core.base.types import Array
from cmx_viz.core.metrics.areas import Area
from cmx_viz.core.scores.ranking import Ranking, Steps, run_starts
from cmx_viz.core.stats.jackknife import Jackknife


def area_jackknife(ranking: Ranking, area: Area) -> Jackknife:
    return _of_auc(ranking) if area == "roc_auc" else _of_average_precision(ranking)


def kind_counts(ranking: Ranking) -> Array:
    tp, fp_above, fp = ranking.steps
    between = np.append(fp_above, ranking.negative.total) - np.append(0, fp)
    return np.concatenate([np.diff(tp, prepend=0), between, fp - fp_above], dtype=float)


def steps_of(counts: Array) -> Steps:
    """The steps that have these cases of each kind."""
    size = len(counts) // 3
    tied = counts[-size:]
    fp = (counts[size : 2 * size] + tied).cumsum()
    return Steps(counts[:size].cumsum(), fp - tied, fp)


def kinds_of_rows(ranking: Ranking, scores: Array, is_positive: Array) -> Array:
    """The kind of each row: first the positive rows in their order, then the negative ones."""
    positives, negatives = ranking.positive.keys, ranking.negative.keys
    step_keys = positives.take(run_starts(positives))
    size = len(step_keys)
    reached = step_keys.searchsorted(negatives, "right")
    is_tied = step_keys.take(reached - 1, mode="clip") == negatives
    in_order = (
        size - 1 - step_keys.searchsorted(positives),
        2 * size - reached + is_tied * (size + 1),
    )
    kinds = [np.empty_like(ranked) for ranked in in_order]
    for own, ranked, rows in zip(kinds, in_order, (is_positive, ~is_positive), strict=True):
        own[ranking.as_scores(scores.compress(rows)).argsort()] = ranked
    return np.concatenate(kinds)


def _of_auc(ranking: Ranking) -> Jackknife:
    """A case's placement is the share of its pairs with the other class that are in order."""
    auc, positives, negatives = ranking.roc_auc, ranking.positive.total, ranking.negative.total
    tp, fp_above, fp = (counts.astype(float) for counts in ranking.steps)
    of_positives = 1 - (fp_above + fp) / (2 * negatives)
    between = np.append(0, tp) / positives
    of_negatives = np.concatenate([between, (between[:-1] + between[1:]) / 2])
    changes = np.concatenate(
        [
            (auc - of_positives) / max(positives - 1, 1),
            (auc - of_negatives) / max(negatives - 1, 1),
        ]
    )
    weight = 1 / (min(positives, negatives) + 1)
    return Jackknife(auc, changes, kind_counts(ranking), auc * weight, (1 - auc) * weight)


def _of_average_precision(ranking: Ranking) -> Jackknife:
    area, positives = ranking.average_precision, ranking.positive.total
    counts = kind_counts(ranking)
    tp, fp = ranking.steps.tp.astype(float), ranking.steps.fp.astype(float)
    gains, flagged = counts[: len(tp)], tp + fp
    precision, others = tp / flagged, np.maximum(flagged - 1, 1)

    def from_here_down(per_case: Array) -> Array:
        """A case also moves the precision of every positive that ranks below it."""
        return (gains * per_case)[::-1].cumsum()[::-1]

    loss = (1 - precision) / others
    without_positive = (area - precision + loss - from_here_down(loss)) / max(positives - 1, 1)
    without_negative = from_here_down(precision / others) / positives
    changes = np.concatenate([without_positive, without_negative, [0], without_negative])

    negative_on_top = gains @ (precision / (flagged + 1)) / positives
    last_precision = (positives + 1) / (positives + ranking.negative.total + 1)
    positive_at_bottom = (area - last_precision) / (positives + 1)
    positive_on_top = (1 - area + gains @ ((1 - precision) / (flagged + 1))) / (positives + 1)
    drop = max(float(negative_on_top), positive_at_bottom)
    return Jackknife(area, changes, counts, drop, float(positive_on_top))
