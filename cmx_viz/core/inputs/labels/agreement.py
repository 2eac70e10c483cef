"""Whether a truth and its predictions speak of the same classes."""

import re
from collections.abc import Sequence

from cmx_viz.core.base.classes import Classes
from cmx_viz.core.base.messages import either, listing
from cmx_viz.core.base.notes import Note, Notes
from cmx_viz.core.base.spelling import as_number, folded, is_answer, is_gap_mark, sort_labels, tidy
from cmx_viz.core.base.types import Label
from cmx_viz.core.inputs.columns.coded import refuse_scores
from cmx_viz.core.inputs.labels.seen import Seen

# Fewer cases of a value than this are on one side only by mere chance.
_FEWEST_TELLING = 3
_ABSENCE = r"(no|not|non|absent|healthy|normal|benign|well|control|undetected)\b"


def check_agreement(classes: Classes, actual: Seen, predicted: Seen) -> Notes:
    """Refuse columns that seem to be coded differently. Small samples may simply lack a class."""
    first, second = ({classes.match(label) for label in s.distinct} for s in (actual, predicted))
    if len(classes) <= 2 or second <= first:
        return ()
    if not first & second or len(first) == len(second) == 2:
        refuse_text_scores([predicted])
        raise mismatch([actual, predicted], "They do not name the same classes")
    common = _common(actual), _common(predicted)
    only_actual, only_predicted = common[0] - {*predicted.distinct}, common[1] - {*actual.distinct}
    if only_actual and only_predicted and _is_shifted(actual, predicted):
        raise mismatch([actual, predicted], "One may count from 0 and the other from 1")
    if len(first) == 2 and looks_like_ratings(actual, predicted):
        doubt = "If these are ratings or scores, use cmx.sweep(y_true, y_score)."
        if len(common[0]) < 2 or len(only_predicted) < 2:
            return (Note(f"Most predicted values are never actual. {doubt}"),)
        raise ValueError(
            f"{_contents([actual, predicted])}. {doubt} If they are all classes, list them in "
            "labels=."
        )
    if len(first) == len(second) and len(first - second) == 1:
        lone = [classes.names[at] for at in (*first - second, *second - first) if at is not None]
        text = "“{}” is never predicted and “{}” is never actual: check that the codes agree."
        return (Note(text.format(*lone)),)
    return ()


def looks_like_ratings(actual: Seen, predicted: Seen) -> bool:
    """Several numbers are no actual class, and they outweigh those that are."""
    foreign = set(predicted.distinct) - set(actual.distinct)
    if len(foreign) < 2 or not all(isinstance(label, int) for label in foreign):
        return False
    is_most = predicted.cases_of(foreign) > predicted.total / 2
    return is_most or actual.commonest not in predicted.distinct


def refuse_negated_positive(classes: Classes, answers: Seen) -> None:
    """“Positive” cannot be taken to mean “No disease”, even if that is the positive class."""
    if re.match(_ABSENCE, str(folded(classes.pos_label)).replace("_", " ")):
        raise ValueError(
            f"It is unclear whether a positive in {answers.column.role} means "
            f"{classes.pos_label!r}. Put both columns in the same words first, as with "
            "column.map({old: new})."
        )


def refuse_text_scores(columns: Sequence[Seen]) -> None:
    for seen in columns:
        texts = [str(label) for label in seen.distinct]
        if all(text.lstrip("-").replace(".", "", 1).isdecimal() for text in texts):
            refuse_scores([tidy(float(text)) for text in texts], seen.column.role)


def mismatch(columns: Sequence[Seen], cause: str) -> ValueError:
    truth = [as_number(label) for label in columns[0].distinct]
    words = [label for label in truth if isinstance(label, str)]
    fix = (
        "Convert one to match the other, as with column.map({old: new}), or "
        "pd.to_numeric(column, errors='coerce') for numbers left as text."
    )
    strays = words if len(words) < len(truth) - 1 else [*filter(is_gap_mark, words)]
    named = [seen.distinct for seen in columns if not all(map(is_answer, seen.distinct))]
    if strays:
        fix = f"If some only mark gaps, leave them out with ignore={strays!r}."
    elif len(named) == 1 < len(columns) and len(named[0]) == 2:
        fix = (
            f"If a yes or a positive means one of them, say which: {either('pos_label', named[0])}."
        )
    return ValueError(
        f"{_contents(columns)}. {cause}. {fix} If they are all different classes, list them in "
        "labels=."
    )


def _contents(columns: Sequence[Seen]) -> str:
    return " and ".join(
        f"{seen.column.role} has {listing(sort_labels(seen.distinct))}" for seen in columns
    )


def _common(seen: Seen) -> set[Label]:
    return {label for label in seen.distinct if seen.cases_of([label]) >= _FEWEST_TELLING}


def _is_shifted(actual: Seen, predicted: Seen) -> bool:
    runs = [set(range(start, start + len(actual.distinct))) for start in (0, 1)]
    return [set(actual.distinct), set(predicted.distinct)] in (runs, runs[::-1])
