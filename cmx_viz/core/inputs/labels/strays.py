"""Values that may be no class at all: marks for a gap, and the void codes of labelled images."""

from collections.abc import Sequence

from cmx_viz.core.base.messages import listing, quantity
from cmx_viz.core.base.spelling import (
    as_number,
    folded,
    is_gap_mark,
    is_positive,
    pair_by_meaning,
    sort_labels,
)
from cmx_viz.core.base.types import Label
from cmx_viz.core.inputs.labels.seen import Seen

_VOID_CODES = frozenset({255, -100})
_RARE = 0.1


def refuse_strays(truth: Seen, predictions: Seen | None = None) -> None:
    columns = [truth] if predictions is None else [truth, predictions]
    if strays := _gap_marks(columns) or _void_codes(columns):
        raise stray_error(columns, strays, "which may mark a gap and not a class")


def stray_error(columns: Sequence[Seen], strays: set[Label], doubt: str) -> ValueError:
    """The first column is the truth."""
    found, fixes = [], []
    for seen in columns:
        positions = [at for at, label in seen.labels.items() if label in strays]
        if not positions:
            continue
        values = list(dict.fromkeys(seen.labels[at] for at in positions))
        rows = quantity(int(seen.column.rows_with(positions).sum()), "row")
        found.append(f"{seen.column.role} has {listing(values)} in {rows}")
        ignored = values[0] if len(values) == 1 else values
        fixes.append(f"ignore={ignored!r}" if seen is columns[0] else "inconclusive='drop'")
    others = ""
    if "inconclusive='drop'" in fixes:
        others = (
            " To count such a prediction, use inconclusive='positive' or 'negative', or count it "
            "as an error with inconclusive='wrong'."
        )
    typed = sort_labels({as_number(label) for seen in columns for label in seen.distinct})
    every = list({folded(label): label for label in reversed(typed)}.values())[::-1]
    keeping = f"labels={every!r}" if len(every) <= 12 else "every class listed in labels="
    return ValueError(
        f"{' and '.join(found)}, {doubt}. Correct it if it is a slip of typing. Otherwise leave "
        f"those rows out with {', '.join(fixes)}.{others} Keep it as a class with {keeping}."
    )


def _gap_marks(columns: Sequence[Seen]) -> set[Label]:
    """A listed mark beside a yes/no pair, when it is rare or on one side only."""
    every = {label for seen in columns for label in seen.distinct}
    if len(every) < 3 or not (marks := set(filter(is_gap_mark, every))):
        return set()
    pair = [as_number(label) for label in every - marks]
    if not (pair_by_meaning(pair) and len(set(map(is_positive, pair))) == 2):
        return set()

    def is_stray(mark: Label) -> bool:
        holders = [seen for seen in columns if folded(mark) in map(folded, seen.distinct)]
        if any(mark in seen.order for seen in holders):
            return False
        return len(holders) == 1 or any(_is_rare(mark, seen) for seen in holders)

    return set(filter(is_stray, marks))


def _is_rare(mark: Label, seen: Seen) -> bool:
    """A tenth of the cases at most, or a lone case beside a larger class."""
    alike = [label for label in seen.distinct if folded(label) == folded(mark)]
    cases = seen.cases_of(alike)
    return cases <= _RARE * seen.total or cases == 1 < seen.cases_of([seen.commonest])


def _void_codes(columns: Sequence[Seen]) -> set[Label]:
    """255 or -100 in the truth only, apart from an unbroken run of codes."""
    truth, *others = (set(seen.distinct) for seen in columns)
    voids = set(truth & _VOID_CODES).difference(*others, columns[0].order)
    if not voids:
        return set()
    codes = truth.union(*others) - voids
    if len(truth - voids) < 2 or not all(isinstance(code, int) for code in codes):
        return set()
    run = sort_labels(codes)
    low, high = run[0], run[-1]
    if high - low + 1 != len(run):
        return set()
    return {void for void in voids if not low - 1 <= void <= high + 1}
