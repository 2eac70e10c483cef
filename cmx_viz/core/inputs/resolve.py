"""From the distinct values of some columns to the classes that they stand for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cmx_viz.core.classes import Classes
from cmx_viz.core.inputs import spelling
from cmx_viz.core.inputs.coded import (
    MAX_CLASSES,
    MAX_UNLISTED_CLASSES,
    Coded,
    refuse_many,
    refuse_scores,
)
from cmx_viz.core.inputs.containers import is_a
from cmx_viz.core.inputs.spelling import folded, is_positive, is_yes_no_word, meaning, tidy
from cmx_viz.core.messages import listing, quantity
from cmx_viz.core.notes import Note, Notes
from cmx_viz.core.types import Array, DisplayLabels, Label

# What .astype(str) and np.array make of a missing value.
_GAPS = ("nan", "NaN", "<NA>")
_WRITTEN_GAP = (
    "“{}” is counted as a class, but it may be missing values that were turned into text."
)


@dataclass(frozen=True)
class Seen:
    """The values of a column that its rows hold, by their position in ``column.values``."""

    column: Coded
    used: Sequence[int]

    @cached_property
    def labels(self) -> dict[int, Label]:
        return {at: tidy(self.column.values[at]) for at in self.used}

    @cached_property
    def order(self) -> list[Label]:
        """An ordered categorical declares its classes, used or not."""
        values = self.column.values if self.column.ordered else ()
        return [label for value in values if (label := tidy(value)) is not None]

    @cached_property
    def distinct(self) -> list[Label]:
        return list(dict.fromkeys([*self.order, *self.labels.values()]))

    def without(self, positions: Collection[int]) -> "Seen":
        used = [at for at in self.used if at not in positions]
        return Seen(replace(self.column, ordered=False), used)


@dataclass(frozen=True)
class Resolved:
    classes: Classes
    lookups: list[Array]
    """For each column, the class of each of its values."""
    notes: Notes


def resolve(
    columns: Sequence[Seen],
    *,
    labels: Iterable[Label] | None = None,
    display_labels: DisplayLabels | None = None,
    pos_label: Label = None,
    paired: bool = True,
) -> Resolved:
    """Paired columns describe the same cases, so they should use the same classes."""
    display_labels = read_names(display_labels)
    notes: Notes = ()
    if labels is not None:
        classes = Classes.of(read_listed(labels), ordered=True)
    else:
        classes = _discover(columns, paired)
        if isinstance(display_labels, list):
            classes = _as_codes(classes, len(display_labels))
        elif paired and len(columns) == 2:
            notes = _check_agreement(classes, columns[0], columns[1], display_labels or ())
    classes = _complete(classes, pos_label).with_names(display_labels).with_positive(pos_label)
    lookups = [_look_up(seen, classes) for seen in columns]
    if labels is None:
        notes += tuple(Note(_WRITTEN_GAP.format(gap)) for gap in _GAPS if gap in classes.labels)
    return Resolved(classes, lookups, _spelling_notes(columns, lookups) + notes)


def read_names(names: DisplayLabels | None) -> Mapping[Label, str] | list[str] | None:
    if names is None or isinstance(names, Mapping):
        return names
    # A pandas Series binds by its index, and a set has no order to bind by.
    if hasattr(names, "to_dict"):
        return dict(names.to_dict())
    if isinstance(names, str | set | frozenset):
        raise TypeError("display_labels= takes a mapping, as in {0: 'ham', 1: 'spam'}, or a list.")
    return list(names)


def read_listed(labels: Iterable[Label]) -> list[Label]:
    if is_a(labels, "pyarrow", "Array", "ChunkedArray"):
        labels = np.asarray(labels)
    if isinstance(labels, str | set | frozenset) or not isinstance(labels, Iterable):
        raise TypeError("labels= takes the classes in order, as in labels=['ham', 'spam'].")
    listed = [tidy(label) for label in labels]
    if len(listed) > MAX_CLASSES:
        raise ValueError(f"labels= lists {len(listed):,} classes; the limit is {MAX_CLASSES:,}.")
    if not listed or None in listed or len(set(listed)) < len(listed):
        raise ValueError(f"labels= must list each class once, with no gaps: got {listing(listed)}.")
    return listed


def _discover(columns: Sequence[Seen], paired: bool) -> Classes:
    for seen in columns:
        refuse_scores(seen.distinct if paired else (), seen.column.role)
    every = list(dict.fromkeys(label for seen in columns for label in seen.distinct))
    if spelling.pair_by_meaning(every):
        classes = _yes_and_no(every, columns[0].distinct)
    else:
        classes = Classes.of(_by_spelling(every, columns))
    if paired and len(classes) > MAX_UNLISTED_CLASSES:
        refuse_many(len(classes), "The labels have")
    if not (order := [classes.match(label) for seen in columns for label in seen.order]):
        return classes
    positions = dict.fromkeys([*order, *range(len(classes))])
    return Classes.of([classes.labels[at] for at in positions if at is not None], ordered=True)


def _yes_and_no(every: list[Label], actual: list[Label]) -> Classes:
    """No, then yes, in the words of the actual column."""
    lead = spelling.neatest(actual or every)
    alike = [label for label in every if label in actual or _pair_of(label) == _pair_of(lead)]
    pair, implied = [], None
    for side in (False, True):
        spellings = [label for label in alike if is_positive(label) == side]
        if not is_yes_no_word(lead):
            spellings = [label for label in every if is_positive(label) == side]
            spellings = [label for label in spellings if not is_yes_no_word(label)]
        chosen = spelling.neatest(spellings) if spellings else spelling.opposite(lead)
        pair.append(
            type(lead)(chosen) if isinstance(chosen, int) and isinstance(lead, int) else chosen
        )
        if not any(is_positive(label) == side for label in every):
            implied = int(side)
    return Classes.of(pair, implied=implied)


def _pair_of(label: Label) -> object:
    found = meaning(label)
    return found and found.pair


def _by_spelling(every: list[Label], columns: Sequence[Seen]) -> list[Label]:
    if len({isinstance(label, str) for label in every}) > 1:
        _refuse_text_scores(columns)
        raise _mismatch(columns, "Text and numbers are never the same class")
    others = [label for label in every if not is_yes_no_word(label)]
    if len(others) < len(every) and all(map(spelling.is_abbreviation, others)):
        spelling.refuse_abbreviations(others)
    groups = _grouped(every, folded)
    for key, spellings in groups.items():
        unambiguous = is_yes_no_word(key) or (len(groups) == 2 and len(str(key)) > 1)
        if len(spellings) > 1 and not unambiguous:
            raise ValueError(
                f"{listing(spellings)} differ only in letter case or spacing. If they are one "
                "class, spell them alike first, as with column.str.lower(). If they are different "
                f"classes, say so with labels=[{listing(spelling.sort_labels(every), 12)}]."
            )
    # Once spellings are joined, the order must not depend on which one was kept.
    if len(groups) < len(every):
        return [spelling.neatest(groups[key]) for key in spelling.sort_labels(groups)]
    return spelling.sort_labels(every)


def _refuse_text_scores(columns: Sequence[Seen]) -> None:
    for seen in columns:
        texts = [str(label) for label in seen.distinct]
        if all(text.lstrip("-").replace(".", "", 1).isdecimal() for text in texts):
            refuse_scores([tidy(float(text)) for text in texts], seen.column.role)


def _as_codes(classes: Classes, count: int) -> Classes:
    """A list of names is for the codes 0 to k-1, whether or not each is present."""
    if classes.labels == tuple(range(count)):
        return classes
    if set(classes.labels) <= set(range(count)) and not classes.ordered and count <= MAX_CLASSES:
        return Classes.of(range(count))
    return replace(classes, ordered=False)


def _check_agreement(
    classes: Classes, actual: Seen, predicted: Seen, named: Collection[Label]
) -> Notes:
    if len(classes) <= 2 or all(label in named for label in classes.labels):
        return ()
    first, second = ({classes.match(label) for label in s.distinct} for s in (actual, predicted))
    if actual.order and second <= first:
        return ()
    if not first & second or len(first) == len(second) == 2:
        _refuse_text_scores([predicted])
        raise _mismatch([actual, predicted], "They do not name the same classes")
    if len(first) == len(second) and len(first - second) == 1:
        lone = [
            classes.names[at] for at in (*(first - second), *(second - first)) if at is not None
        ]
        text = "“{}” is never predicted and “{}” is never actual: check that the codes agree."
        return (Note(text.format(*lone)),)
    if len(first) == 2 and len(second - first) > 1 and not isinstance(classes.labels[0], str):
        return (Note("Most predicted values are never actual. For scores or ratings, use sweep."),)
    return ()


def _mismatch(columns: Sequence[Seen], cause: str) -> ValueError:
    found = " and ".join(
        f"{seen.column.role} has {listing(spelling.sort_labels(seen.distinct))}" for seen in columns
    )
    return ValueError(
        f"{found}. {cause}. Convert one to match the other, as with column.map({{old: new}}), or "
        "pd.to_numeric(column, errors='coerce') for numbers left as text. If they are all "
        "different classes, list them in labels=."
    )


def _complete(classes: Classes, pos_label: Label) -> Classes:
    """A lone class with a pos_label is one side of a two-class problem."""
    held = [label for at, label in enumerate(classes.labels) if at != classes.implied]
    if len(held) > 1 or pos_label is None:
        return classes
    if len(classes) == 2 and classes.find(pos_label) is not None:
        return classes
    (only,), wanted = held, tidy(pos_label)
    if isinstance(only, str) != isinstance(wanted, str):
        return classes
    other = f"not {only}" if folded(wanted) == folded(only) else wanted
    pair = [other, only] if other != wanted else spelling.sort_labels([only, other])
    return Classes.of(pair, implied=pair.index(other))


def _look_up(seen: Seen, classes: Classes) -> Array:
    found = {at: classes.match(label) for at, label in seen.labels.items()}
    if unlisted := [at for at, index in found.items() if index is None]:
        values = [seen.labels[at] for at in unlisted]
        rows = quantity(int(seen.column.rows_with(unlisted).sum()), "row")
        raise ValueError(
            f"{seen.column.role} has {listing(values)} in {rows}, but labels= lists only "
            f"{listing(classes.labels)}. No row is dropped unasked: add {listing(values)} to "
            "labels=, or filter those rows out first. To show a few classes, use .zoom()."
        )
    lookup = np.zeros(len(seen.column.values), np.intp)
    lookup[list(found)] = np.array(list(found.values()))
    return lookup


def _spelling_notes(columns: Sequence[Seen], lookups: list[Array]) -> Notes:
    typed: dict[int, set[Label]] = defaultdict(set)
    for seen, lookup in zip(columns, lookups, strict=True):
        for at, index in zip(seen.used, lookup[list(seen.used)].tolist(), strict=True):
            value = seen.column.values[at]
            typed[index].add(value if isinstance(value, str) else seen.labels[at])
    joined = [sorted(values, key=str) for _, values in sorted(typed.items()) if len(values) > 1]
    if not joined:
        return ()
    reworded = any(len({folded(tidy(value)) for value in values}) > 1 for values in joined)
    shown = "; ".join(" = ".join(f"“{value}”" for value in values) for values in joined[:4])
    more = f"; and {len(joined) - 4:,} more" if len(joined) > 4 else ""
    text = f"{'Paired by meaning' if reworded else 'Spellings joined'}: {shown}{more}."
    return (Note(text, routine=True),)


def _grouped(labels: Iterable[Label], key: Callable[[Label], Label]) -> dict[Label, list[Label]]:
    groups = defaultdict(list)
    for label in labels:
        groups[key(label)].append(label)
    return groups
