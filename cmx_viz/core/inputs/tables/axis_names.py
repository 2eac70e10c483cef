"""Which way round a labelled table is, as far as the names of its axes say."""

import re

from cmx_viz.core.base.types import Label, Layout

_ACTUAL = re.compile(r"\b(actual|true|truth|observed|reference|gold|y test|test (y|labels?))\b")
_PREDICTED = re.compile(r"\b(pred\w*|forecast\w*)\b")
_TEST = re.compile(r"\btest\b")


def has_actual_in_columns(row_name: Label, column_name: Label, layout: Layout | None) -> bool:
    """Two telling names decide. One, or a layout that contradicts them, is a question."""
    # A file keeps only the corner, which may name both axes.
    corner = re.split(r"[/\\|]", str(row_name))
    is_corner = column_name is None and len(corner) == 2
    rows, columns = map(_side, corner if is_corner else (row_name, column_name))
    is_clinical = layout == "clinical"
    if rows == columns:
        return is_clinical
    says_columns = columns == "actual" or rows == "predicted"
    if says_columns == is_clinical:
        return says_columns
    if layout is None and rows and columns and not is_corner:
        return True
    named = f"The table's rows are named {row_name!r} and its columns {column_name!r}"
    if is_clinical:
        raise ValueError(
            f"{named}, but layout='clinical' has the test result in rows. Leave out layout=, as in "
            "cmx.from_table(table), and give it to the plot or the report."
        )
    raise ValueError(
        f"{named}, but rows are read as the actual classes. If they are the predictions, turn it "
        "round: cmx.from_table(table.T.rename_axis(index='actual', columns='predicted')). If not, "
        "rename them: cmx.from_table(table.rename_axis(index='actual', columns='predicted'))."
    )


def _side(name: Label) -> str:
    words = " ".join(re.findall(r"[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))
    if _PREDICTED.search(words):
        return "predicted"
    return "actual" if _ACTUAL.search(words) else "predicted" if _TEST.search(words) else ""
