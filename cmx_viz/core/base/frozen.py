"""Values that stay immutable when they are copied or pickled."""

from dataclasses import fields
from typing import Any


class Frozen:
    """A copy of a dataclass is built anew, since NumPy's copies can be written to."""

    def __reduce__(self: Any) -> tuple[type, tuple[Any, ...]]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))
