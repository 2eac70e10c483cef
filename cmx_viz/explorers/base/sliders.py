"""The sliders for a threshold and for a prevalence."""

import math
from dataclasses import dataclass

from cmx_viz.explorers.base.controls import Face, LogSlider, Options, Slider, State, Stops
from cmx_viz.views.scores.axis import ScoreAxis
from cmx_viz.words import numbers

_ROUND_PREVALENCES = (
    *(1 / n for n in (10_000, 5000, 2000, 1000, 500, 200)),
    *(percent / 100 for percent in (1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90)),
)


def threshold_slider(axis: ScoreAxis, *, low_is_positive: bool) -> Slider:
    """Span the scores and one step more, so that the slider can also flag nothing."""
    low, high = axis.low, axis.high
    if axis.is_log:
        low, high = math.log10(low), math.log10(high)
    first, last = math.floor(low / axis.step), math.ceil(high / axis.step)
    if low_is_positive:
        first -= 1
    else:
        last += 1
    if not axis.is_log:
        return Slider("threshold", "Threshold", first * axis.step, last * axis.step, axis.step)
    # Rounding a log step to three digits may move it inwards, so each end has one to spare.
    first, last = first - 1, last + 1
    return LogSlider("threshold", "Threshold", first * axis.step, last * axis.step, axis.step)


@dataclass(frozen=True)
class PrevalenceSlider(Stops):
    """Stops at round shares down to 1 in 10,000, and at the last other one that was set."""

    setting: str = "prevalence"
    label: str = "Prevalence"

    def show(self, state: State) -> Face:
        return Face(state[self.setting], options=state[self._memory])

    def remember(self, state: State) -> State:
        share, stops = state[self.setting], state.get(self._memory, ())
        return {} if share in dict(stops).values() else {self._memory: _stops_with(share)}

    @property
    def _memory(self) -> str:
        return f"stops of {self.setting}"


def _stops_with(wanted: float) -> Options:
    stops = {_name(share): share for share in (*_ROUND_PREVALENCES, wanted)}
    return tuple(sorted(stops.items(), key=lambda stop: stop[1]))


def _name(share: float) -> str:
    return f"1 in {round(1 / share):,}" if 0 < share < 0.01 else numbers.spoken(share, "share")
