"""The kinds of control, as data: a label, a range, and how a value is shown and read."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

State: TypeAlias = Mapping[str, Any]
"""Each setting by name, and whatever else an explorer remembers from one step to the next."""
Change: TypeAlias = Mapping[str, Any]
"""New values for some of the settings."""
Options: TypeAlias = tuple[tuple[str, Any], ...]
"""Values to choose from, each after its label."""


class Face(NamedTuple):
    """What a control shows in one state. A part that its kind lacks is None."""

    value: Any
    options: Options | None = None
    high: float | None = None
    caption: str | None = None


@dataclass(frozen=True)
class Control:
    """Something for the reader to change. Unless its kind says more, its value is the setting."""

    setting: str
    label: str

    def show(self, state: State) -> Face:
        return Face(state[self.setting])

    def read(self, state: State, value: Any) -> Change:
        """Give the change that the reader asks for by moving the control to this value."""
        return {self.setting: value}

    def remember(self, state: State) -> State:
        """Give what the state must keep for this control, such as a range that has grown."""
        return {}


@dataclass(frozen=True)
class Checkbox(Control):
    """On or off."""


@dataclass(frozen=True)
class Switch(Control):
    """A button that stays pressed, with a caption for each position."""


@dataclass(frozen=True)
class Amount(Control):
    """A box for a number of zero or more."""


@dataclass(frozen=True)
class Menu(Control):
    """A list of options that drops down."""

    options: Options = ()
    width: int = 230
    """In pixels, with the label."""

    def show(self, state: State) -> Face:
        return Face(state[self.setting], options=self.options)


@dataclass(frozen=True)
class Stops(Control):
    """A slider that stops only at the options that it shows."""


@dataclass(frozen=True)
class Count(Control):
    """A slider of whole numbers from zero. Its end moves out for good to hold a larger one."""

    high: int

    def show(self, state: State) -> Face:
        return Face(state[self.setting], high=state[self._memory])

    def remember(self, state: State) -> State:
        return {self._memory: max(state.get(self._memory, self.high), state[self.setting])}

    @property
    def _memory(self) -> str:
        return f"highest {self.setting}"


@dataclass(frozen=True)
class Slider(Control):
    """A slider with even steps. The setting may lie between them or past the ends, exactly."""

    low: float
    high: float
    step: float
    readout: str = ""
    """The format of the value beside it, such as ".1%". By default none is shown."""

    def show(self, state: State) -> Face:
        return Face(self._nearest(state[self.setting]))

    def read(self, state: State, value: float) -> Change:
        value, now = self._tidy(value), state[self.setting]
        # A page may report back the step that it was shown, which must not round the setting.
        is_echo = not math.isnan(now) and value == self._nearest(now)
        return {} if is_echo else {self.setting: value}

    def _nearest(self, value: float) -> float:
        return self._tidy(self._on_a_step(value))

    def _on_a_step(self, place: float) -> float:
        inside = self.low if math.isnan(place) else min(max(place, self.low), self.high)
        return round(float(inside) / self.step) * self.step

    def _tidy(self, value: float) -> float:
        """Give 0.3 for the 0.30000000000000004 that steps add up to."""
        return float(round(value, 6 - math.floor(math.log10(self.step))))


@dataclass(frozen=True)
class LogSlider(Slider):
    """A slider whose ends and step are powers of ten."""

    def _nearest(self, value: float) -> float:
        return self._tidy(10 ** self._on_a_step(math.log10(value) if value > 0 else -math.inf))

    def _tidy(self, value: float) -> float:
        return float(f"{value:.3g}")


@dataclass(frozen=True)
class Button:
    """Takes one of the explorer's actions, with this argument."""

    label: str
    action: str
    argument: Any
    enabled: bool = True


@dataclass(frozen=True)
class SwitchTable:
    """Columns of switches, with a title for each row and a heading for each column."""

    titles: Sequence[str]
    headings: Sequence[str]
    columns: Sequence[Sequence[Switch]]


Row: TypeAlias = Sequence[Control | Button | SwitchTable]
"""What stands side by side above the picture."""
