"""New classes from old ones: reordered, zoomed, merged, or united with another matrix's."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cmx_viz.core.classes import Classes
from cmx_viz.core.inputs.coded import Coded
from cmx_viz.core.inputs.pairs import Pairs
from cmx_viz.core.inputs.resolve import Seen, read_listed, resolve
from cmx_viz.core.inputs.spelling import tidy
from cmx_viz.core.types import Array, Label

_MOST_TO_FINE_TUNE = 300


class Grouping(NamedTuple):
    classes: Classes
    group_of: Array
    """The new position of each old class."""


def by_similarity(classes: Classes, pairs: Pairs, actual: Array) -> Grouping:
    """Cluster by how much of one class is taken for the other, in either direction."""
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    if len(classes) < 3:
        return _pick(classes, list(range(len(classes))))
    shares = pairs._replace(amounts=pairs.amounts / actual[pairs.rows]).table(len(classes))
    # The root lets many small confusions weigh against one large one.
    distances = 2 - np.sqrt(squareform(shares + shares.T, checks=False))
    fine_tune = len(classes) <= _MOST_TO_FINE_TUNE
    tree = hierarchy.linkage(distances, "average", optimal_ordering=fine_tune)
    return _pick(classes, hierarchy.leaves_list(tree).tolist())


def zoom(classes: Classes, labels: Iterable[Label]) -> Grouping:
    chosen = list(dict.fromkeys(classes.index(label) for label in read_listed(labels)))
    picked, group_of = _pick(classes, chosen)
    if len(chosen) == len(classes):
        return Grouping(picked, group_of)
    other = "other"
    while other in picked.labels or other in picked.names:
        other += " (rest)"
    pooled = Classes((*picked.labels, other), (*picked.names, other), None, True, None, len(chosen))
    return Grouping(pooled, group_of)


def merge(classes: Classes, groups: Mapping[Label, Iterable[Label]]) -> Grouping:
    group_by_class: dict[int, Label] = {}
    for group, members in groups.items():
        if isinstance(members, str) or not isinstance(members, Iterable):
            raise TypeError("merge takes a list for each group, as in {'pet': ['cat', 'dog']}.")
        for member in members:
            if group_by_class.setdefault(classes.index(member), tidy(group)) != tidy(group):
                raise ValueError(f"{member!r} is in two groups. Keep it in one.")
    new_labels = [group_by_class.get(at, label) for at, label in enumerate(classes.labels)]
    kept = {
        label: classes.names[at]
        for at, label in enumerate(classes.labels)
        if at not in group_by_class
    }
    if clashes := [label for label in group_by_class.values() if label in kept]:
        raise ValueError(f"The group {clashes[0]!r} has the name of a class that is not in it.")
    positions = {label: at for at, label in enumerate(dict.fromkeys(new_labels))}
    merged = Classes.of(list(positions), ordered=True).with_names(kept)
    return Grouping(merged, np.array([positions[label] for label in new_labels]))


def union(first: Classes, second: Classes) -> tuple[Classes, Array, Array]:
    """The classes of a sum, read by the same rules as if all its rows had come at once."""
    if first == second:
        return first, np.arange(len(first)), np.arange(len(first))
    is_zoomed = first.pooled is not None or second.pooled is not None
    if is_zoomed and set(first.labels) != set(second.labels):
        raise ValueError("A zoomed matrix pools other classes. Add the matrices first, then zoom.")
    parts = {"The first matrix": first, "the second": second}
    columns = [
        Seen(
            Coded(role, np.arange(len(part)), part.labels, ordered=part.ordered),
            [at for at in range(len(part)) if at != part.implied],
        )
        for role, part in parts.items()
    ]
    # Classes that one side already tells apart, such as "c" and "C", stay apart.
    listed = [
        p.labels
        for p in (first, second)
        if p.ordered and {*first.labels, *second.labels} == {*p.labels}
    ]
    resolved = resolve(columns, labels=listed[0] if listed else None, paired=False)
    classes = resolved.classes
    names: dict[Label, str] = {}
    for part, seen, lookup in zip(parts.values(), columns, resolved.lookups, strict=True):
        for at in seen.used:
            label, name = classes.labels[lookup[at]], part.names[at]
            if name != str(part.labels[at]) and names.setdefault(label, name) != name:
                raise ValueError(
                    f"The class {label!r} is named {names[label]!r} in one matrix and {name!r} in "
                    "the other. Give both the same display_labels= before adding them."
                )
    own, theirs = resolved.lookups
    return _with_shared_positive(classes.with_names(names), first, second), own, theirs


def _with_shared_positive(classes: Classes, *parts: Classes) -> Classes:
    if len(classes) != 2:
        return classes
    found = {
        classes.match(part.labels[part.positive])
        for part in parts
        if part.positive is not None and not (_is_guess(part) and classes.positive is None)
    } - {None}
    if len(found) > 1:
        raise ValueError(
            "The two matrices have different positive classes. Give both the same pos_label=."
        )
    # A bare 2×2 table has codes 0 and 1, yet nothing says which of its corners is TP.
    unknown = any(
        len(p) == 2 and p.positive is None and Classes.of(p.labels).positive is not None
        for p in parts
    )
    return replace(classes, positive=None if unknown else next(iter(found), classes.positive))


def _is_guess(part: Classes) -> bool:
    """A batch of nothing but 1s is read as 0/1, though the whole may turn out to be 1/2."""
    return part.implied is not None and Classes.of(part.labels).positive == part.positive


def _pick(classes: Classes, order: list[int]) -> Grouping:
    """These classes in this order. Any other goes to the position after them."""
    group_of = np.full(len(classes), len(order))
    group_of[order] = range(len(order))

    def moved(at: int | None) -> int | None:
        return order.index(at) if at in order else None

    labels, names = [classes.labels[at] for at in order], [classes.names[at] for at in order]
    picked = Classes(tuple(labels), tuple(names), moved(classes.positive), True)
    return Grouping(replace(picked, pooled=moved(classes.pooled)), group_of)
