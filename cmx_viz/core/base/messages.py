"""Building blocks of error messages, and the checks on plain options."""

import difflib
import math
import numbers
import reprlib
from collections.abc import Collection, Iterable
from itertools import islice

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 70


class Unanswerable(ValueError, AttributeError):
    """This value cannot give that figure. As an AttributeError too, it lets ``hasattr`` work."""


def listing(values: Collection[object], most: int = 8) -> str:
    """The values as they would be typed in Python, cut short when there are many."""
    shown = ", ".join(_brief.repr(value) for value in islice(values, most))
    return f"{shown}, … ({len(values):,} in all)" if len(values) > most else shown


def either(option: str, values: Iterable[object]) -> str:
    """Each way to set an option, so that advice offers a choice and does not make it."""
    return " or ".join(f"{option}={value!r}" for value in values)


def quantity(count: float, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def suggestion(typed: object, known: Iterable[object]) -> str:
    """A sentence that names the nearest known word, or nothing."""
    by_text = {str(word).casefold(): word for word in known}
    text = str(typed).casefold()
    longer = [word for word in by_text if len(text) > 2 and word.startswith(text)]
    nearest = difflib.get_close_matches(text, by_text, n=1) or longer
    return f" Did you mean {by_text[nearest[0]]!r}?" if nearest else ""


def check_choice(option: str, value: object, allowed: Collection[object]) -> None:
    if value not in allowed:
        raise ValueError(
            f"{option}={value!r} is not one of {listing(allowed)}.{suggestion(value, allowed)}"
        )


def check_number(option: str, value: object, low: float = 0, high: float = math.inf) -> float:
    """The value as a float, once it is known to be a finite number from low to high."""
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{option}= takes a number, not {_brief.repr(value)}.")
    number = float(value)
    if not (math.isfinite(number) and low <= number <= high):
        span = f"from {low:g} to {high:g}" if high < math.inf else f"of {low:g} or more"
        percent = f" For {number:g}%, write {number / 100:g}." if high == 1 < number <= 100 else ""
        raise ValueError(f"{option}= takes a finite number {span}, not {value}.{percent}")
    return number


def check_whole(option: str, value: object, low: int = 1) -> int:
    number = check_number(option, value, low)
    if not number.is_integer():
        raise ValueError(f"{option}= takes a whole number, not {value}.")
    return int(number)
