"""What a display must say about how its input was read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Note:
    """A remark, with the number it concerns kept apart so that batches can add it up."""

    text: str
    count: float | None = None

    def __str__(self) -> str:
        return self.text if self.count is None else f"{self.text}: {round(self.count, 2):,}."


Notes: TypeAlias = tuple[Note, ...]


def merged(notes: Iterable[Note]) -> Notes:
    counts: dict[str, float | None] = {}
    for note in notes:
        counts[note.text] = note.count and note.count + (counts.get(note.text) or 0)
    return tuple(Note(text, count) for text, count in counts.items())
