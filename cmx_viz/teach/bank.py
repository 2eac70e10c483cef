"""Questions kept by name in a TOML file, so that a notebook cell does not show the answer."""

import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from cmx_viz.core.base.messages import listing, suggestion
from cmx_viz.core.matrix.tables import from_table
from cmx_viz.teach.calculation import Calculation
from cmx_viz.teach.choice import Choice
from cmx_viz.teach.question import Question
from cmx_viz.teach.typed import read

COURSE = Path(__file__).with_name("course.toml")


def entries(bank: str | PathLike[str] = COURSE) -> dict[str, Any]:
    return tomllib.loads(Path(bank).read_text(encoding="utf-8"))


def from_bank(name: str, bank: str | PathLike[str] = COURSE) -> Question:
    known = entries(bank)
    if name not in known:
        advice = suggestion(name, known) or f" It has {listing(known)}."
        raise ValueError(
            f"{Path(bank).name} has no question {name!r}.{advice} "
            "To ask about a metric, give a matrix first: cmx.quiz(cm, 'recall')."
        )
    try:
        return _question(dict(known[name]))
    except (TypeError, ValueError) as error:
        raise ValueError(f"Question {name!r} in {Path(bank).name}: {error}") from None


def _question(fields: dict[str, Any]) -> Question:
    if "matrix" in fields:
        fields["matrix"] = from_table(**fields["matrix"])
    if "options" in fields:
        return Choice(**fields)
    if "answer" in fields:
        fields["answer"] = _number(fields["answer"])
    mistakes = {_number(value): why for value, why in fields.pop("mistakes", {}).items()}
    return Calculation(**fields, mistakes=mistakes)


def _number(written: object) -> float:
    if isinstance(written, int | float):
        return written
    if not (meanings := read(str(written))):
        raise ValueError(f"{written!r} is not a number, a percentage or a fraction.")
    return meanings[0].value
