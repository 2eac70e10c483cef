"""Results that are neither yes nor no, beside a yes/no truth."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from cmx_viz.core.inputs import spelling
from cmx_viz.core.inputs.coded import refuse_scores
from cmx_viz.core.inputs.resolve import Resolved, Seen
from cmx_viz.core.inputs.spelling import is_positive, is_yes_no_word, meaning
from cmx_viz.core.messages import check_choice, listing, quantity
from cmx_viz.core.types import Array, Inconclusive

OUTCOMES = {
    "drop": "left out",
    "positive": "counted as positive",
    "negative": "counted as negative",
    "wrong": "counted as errors",
}


@dataclass(frozen=True)
class Reading(Resolved):
    """The classes of an actual and a predicted column, with the fate of their unclear values."""

    unclear: list[list[int]]
    policy: Inconclusive

    def is_unclear(self, actual: Array, predicted: Array) -> Array:
        return np.isin(actual, self.unclear[0]) | np.isin(predicted, self.unclear[1])

    def classify(self, actual: Array, predicted: Array) -> tuple[Array, Array]:
        """The row and the column for each pair of values, which are given by position."""
        rows, columns = self.lookups[0].take(actual), self.lookups[1].take(predicted)
        if any(self.unclear) and self.policy != "drop":
            sides = [is_positive(label) for label in self.classes.labels]
            if sorted(sides) != [False, True]:
                raise ValueError("With inconclusive=, labels= lists only the yes and the no.")
            side = sides.index(self.policy == "positive")
            rows[np.isin(actual, self.unclear[0])] = side
            settled = 1 - rows if self.policy == "wrong" else side
            columns = np.where(np.isin(predicted, self.unclear[1]), settled, columns)
        return rows, columns


def undecided(actual: Seen, predicted: Seen, policy: Inconclusive, listed: bool) -> list[list[int]]:
    """For each column, the values to which the policy applies."""
    check_choice("inconclusive", policy, get_args(Inconclusive))
    if policy == "raise" and listed:
        return [[], []]
    columns = (actual, predicted)
    clear = [[label for label in seen.distinct if meaning(label)] for seen in columns]
    others = [[at for at, label in seen.labels.items() if not meaning(label)] for seen in columns]
    if policy != "raise":
        refuse_scores(predicted.distinct, predicted.column.role)
        _refuse_lookalikes(actual, predicted)
        if not (clear[0] and spelling.pair_by_meaning(clear[0] + clear[1])):
            raise ValueError(
                "inconclusive= needs classes that read as yes or no, such as 0/1, Yes/No or "
                f"Positive/Negative, but y_true has {listing(actual.distinct)} and "
                f"{predicted.column.role} has {listing(predicted.distinct)}. Recode them first, "
                "as with column.replace({-1: 'unsure'})."
            )
        if others[0] and policy == "wrong":
            raise ValueError("y_true has inconclusive rows too, so use inconclusive='drop'.")
        return others
    wording = [{found.pair for label in labels if (found := meaning(label))} for labels in clear]
    more_classes = bool(others[0] or actual.order[2:]) and wording[1] <= wording[0]
    in_words = any(map(is_yes_no_word, clear[0] + clear[1]))
    if any(others) and all(clear) and in_words and not more_classes:
        _refuse_lookalikes(actual, predicted)
        raise _refusal(*((predicted, others[1]) if others[1] else (actual, others[0])))
    return [[], []]


def _refuse_lookalikes(actual: Seen, predicted: Seen) -> None:
    """Abbreviations and ratings are results too, which no policy should sweep up."""
    spelling.refuse_abbreviations([*dict.fromkeys(actual.distinct + predicted.distinct)])
    numbers = [label for label in predicted.distinct if isinstance(label, int)]
    if len(numbers) > 3 or (len(numbers) > 1 and 0 not in numbers and -1 not in numbers):
        raise ValueError(
            f"y_true has {listing(actual.distinct)} and {predicted.column.role} has "
            f"{listing(sorted(numbers))}. If these are ratings, use cmx.sweep(y_true, y_score). "
            "If they are codes, say what each means first, as with column.map({1: 'No', 2: 'Yes'})."
            " If they are all different classes, list them in labels=."
        )


def _refusal(seen: Seen, positions: list[int]) -> ValueError:
    rows = quantity(int(seen.column.rows_with(positions).sum()), "row")
    return ValueError(
        f"{seen.column.role} has {listing([seen.labels[at] for at in positions])} in {rows}, "
        "which is neither yes nor no. Correct it if it is a slip of typing. Otherwise leave those "
        "rows out with inconclusive='drop', count them as a result with inconclusive='positive' "
        "or 'negative', or as errors with inconclusive='wrong'. To keep it as a class of its own, "
        "list every class in labels=."
    )
