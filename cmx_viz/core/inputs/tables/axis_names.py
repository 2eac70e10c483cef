"""Which way round a labelled table is, as far as the names of its axes say."""

import re

from cmx_viz.core.base.types import Label, Layout

# A bare "test" is the one under study, but a "PCR test" may well be the truth.
_SIDES = re.compile(
    r"\b(?:(?P<actual>actuals?|y?true|truth|expected|reference|gold|y test|test (?:y|labels?))"
    r"|(?P<predicted>y?pred(?:s|icted|ictions?)?|y ?hat|forecasts?|^test$|test results?))\b"
)


def has_actual_in_columns(row_name: Label, column_name: Label, layout: Layout | None) -> bool:
    """Two telling names decide. One, or a layout that contradicts them, is a question."""
    in_rows, in_columns = _sides(row_name), _sides(column_name)
    # A file keeps only the corner, which may name both axes.
    is_corner = column_name is None and len(in_rows) == 2
    rows, columns = in_rows if is_corner else (_only(in_rows), _only(in_columns))
    is_clinical = layout == "clinical"
    if rows == columns:
        return is_clinical
    says_columns = columns == "actual" or rows == "predicted"
    if says_columns == is_clinical or (layout is None and rows and columns and not is_corner):
        return says_columns
    as_it_is, turned = (
        f"cmx.from_table({table}.rename_axis(index='actual', columns='predicted'))"
        for table in ("table", "table.T")
    )
    readings = [f"the predictions, use {turned}", f"the actual classes, use {as_it_is}"]
    likely, other = readings if says_columns else readings[::-1]
    raise ValueError(
        f"The table's rows are named {row_name!r} and its columns {column_name!r}, but it was to "
        f"be read the other way round. If its rows are {likely}. If they are {other}."
    )


def _sides(name: Label) -> list[str]:
    """The sides that a name speaks of, in its own order."""
    words = " ".join(re.findall(r"[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))
    return list(dict.fromkeys(str(found.lastgroup) for found in _SIDES.finditer(words)))


def _only(sides: list[str]) -> str:
    return sides[0] if len(sides) == 1 else ""
