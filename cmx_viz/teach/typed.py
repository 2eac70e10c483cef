"""What a typed answer may mean. It is matched against patterns, never evaluated."""

import math
import re
from dataclasses import dataclass

_LONGEST = 60
_WORDS = {
    **dict.fromkeys(("undefined", "not defined", "nan", "n/a"), math.nan),
    **dict.fromkeys(("infinite", "infinity", "inf", "∞"), math.inf),
    **dict.fromkeys(("-infinity", "-inf", "-∞"), -math.inf),
}
_PLAIN = re.compile(r"[+-]?(?:\d+[.,]?|\d*[.,](\d+))", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.(\d+))?", re.ASCII)


@dataclass(frozen=True)
class TypedNumber:
    """A number that a learner may have meant, and how precisely it was typed."""

    value: float
    step: float = 0
    """One unit in the last digit typed. A fraction is exact, so it has none."""

    def equals(self, number: float) -> bool:
        both_undefined = math.isnan(self.value) and math.isnan(number)
        return both_undefined or math.isclose(self.value, number, rel_tol=1e-9, abs_tol=1e-12)

    def rounds(self, number: float) -> bool:
        """Whether this is the number rounded, however coarsely."""
        return self.equals(number) or abs(self.value - number) <= self.step * 0.500001

    def stands_for(self, number: float) -> bool:
        """Whether this is the number, exactly or sensibly rounded."""
        return self.equals(number) or (self._is_fine and self.rounds(number))

    def cuts_short(self, number: float) -> bool:
        """Whether this is the number with its last digits dropped, as 0.66 is of 2/3."""
        dropped = (number - self.value) * math.copysign(1, number)
        return self._is_fine and not self.has_one_digit and 0 < dropped < self.step * 0.999999

    @property
    def has_one_digit(self) -> bool:
        return abs(self.value) < 9.5 * self.step

    @property
    def _is_fine(self) -> bool:
        # Nearly none is not none, and nearly all is not all.
        if abs(self.value) in (0, 1):
            return False
        return self.step <= 0.01 or not self.has_one_digit


def read(typed: str, *, may_be_percent: bool = False) -> list[TypedNumber]:
    """Each thing that the text may mean. The list is empty if it is not a number.

    Examples
    --------
    >>> [[r.value for r in read(text)] for text in ("60%", "3/5", "0,6", "1,200", "1 + 1")]
    [[0.6], [0.6], [0.6], [1200.0, 1.2], []]
    """
    text = " ".join(typed.lower().replace("−", "-").split()).lstrip("=≈~ ")
    if len(text) > _LONGEST:
        return []
    if text in _WORDS:
        return [TypedNumber(_WORDS[text])]
    if len(sides := re.split(r" ?(?:/|÷|\bout of\b|\bof\b|\bin\b) ?", text)) == 2:
        tops, bottoms = map(_numbers, sides)
        pairs = [(top.value, bottom.value) for top in tops for bottom in bottoms]
        return [TypedNumber(top / bottom if bottom else top * math.inf) for top, bottom in pairs]
    digits = re.sub(r" ?(?:%|per ?cent)$", "", text)
    found = _numbers(digits)
    percents = [TypedNumber(one.value / 100, one.step / 100) for one in found]
    if digits != text:
        return percents
    if not may_be_percent:
        return found
    return found + [one for one in percents if abs(one.value) > 0.01]


def _numbers(text: str) -> list[TypedNumber]:
    """Read plain digits. A comma may part thousands or decimals, so "1,200" is read both ways."""
    found = []
    if match := _GROUPED.fullmatch(text):
        found.append((re.sub("[, ]", "", text), match[1]))
    if match := _PLAIN.fullmatch(text):
        found.append((text.replace(",", "."), match[1]))
    return [TypedNumber(float(digits), 10.0 ** -len(decimals or "")) for digits, decimals in found]
