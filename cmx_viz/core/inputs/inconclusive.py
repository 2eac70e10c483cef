"""Results that are neither yes nor no, beside a yes/no truth."""

from typing import get_args

from cmx_viz.core.inputs import spelling
from cmx_viz.core.inputs.resolve import Seen
from cmx_viz.core.inputs.spelling import is_yes_no_word, meaning
from cmx_viz.core.messages import check_choice, listing, quantity
from cmx_viz.core.types import Inconclusive

OUTCOMES = {
    "drop": "left out",
    "positive": "counted as positive",
    "negative": "counted as negative",
    "wrong": "counted as errors",
}


def undecided(actual: Seen, predicted: Seen, policy: Inconclusive, listed: bool) -> list[list[int]]:
    """For each column, the values to which the policy applies."""
    check_choice("inconclusive", policy, get_args(Inconclusive))
    if policy == "raise" and listed:
        return [[], []]
    columns = (actual, predicted)
    clear = [[label for label in seen.distinct if meaning(label)] for seen in columns]
    others = [[at for at, label in seen.labels.items() if not meaning(label)] for seen in columns]
    if policy != "raise":
        if not (clear[0] and spelling.pair_by_meaning(clear[0] + clear[1])):
            raise ValueError(
                "inconclusive= needs classes that read as yes or no, such as 0/1, Yes/No or "
                f"Positive/Negative, but y_true has {listing(actual.distinct)}."
            )
        if others[0] and policy == "wrong":
            raise ValueError("y_true has inconclusive rows too, so use inconclusive='drop'.")
        return others
    wording = [{found.pair for label in labels if (found := meaning(label))} for labels in clear]
    more_classes = bool(others[0] or actual.order[2:]) and wording[1] <= wording[0]
    in_words = any(map(is_yes_no_word, clear[0] + clear[1]))
    if any(others) and all(clear) and in_words and not more_classes:
        raise _refusal(*((predicted, others[1]) if others[1] else (actual, others[0])))
    return [[], []]


def _refusal(seen: Seen, positions: list[int]) -> ValueError:
    rows = quantity(int(seen.column.rows_with(positions).sum()), "row")
    return ValueError(
        f"{seen.column.role} has {listing([seen.labels[at] for at in positions])} in {rows}, "
        "which is neither yes nor no. Correct it if it is a slip of typing. Otherwise leave those "
        "rows out with inconclusive='drop', count them as a result with inconclusive='positive' "
        "or 'negative', or as errors with inconclusive='wrong'. To keep it as a class of its own, "
        "list every class in labels=."
    )
