"""Stock ipywidgets controls, each tied to a setting of an explorer."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

from cmx_viz.views.scores.axis import ScoreAxis
from cmx_viz.words import numbers

_PREVALENCES = (
    *(1 / n for n in (10_000, 5000, 2000, 1000, 500, 200)),
    *(percent / 100 for percent in (1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90)),
)
_LABEL = {"description_width": "initial"}


@dataclass
class Control:
    """A widget whose value is the setting."""

    setting: str
    widget: ipywidgets.Widget

    def read(self, state: Mapping[str, Any]) -> dict[str, Any]:
        """The changes that the widget's new value asks for."""
        return {self.setting: self.widget.value}

    def show(self, state: Mapping[str, Any]) -> None:
        self.widget.value = state[self.setting]


class Slider(Control):
    """The setting may lie between the slider's steps or past its ends, and stays exact."""

    def read(self, state: Mapping[str, Any]) -> dict[str, Any]:
        value = self._tidy(self.widget.value)
        is_echo = not math.isnan(old := state[self.setting]) and value == self._nearest(old)
        return {} if is_echo else {self.setting: value}

    def show(self, state: Mapping[str, Any]) -> None:
        if (
            not math.isnan(state[self.setting])
            and self._tidy(self.widget.value) != state[self.setting]
        ):
            self.widget.value = self._nearest(state[self.setting])

    def _nearest(self, value: float) -> float:
        return self._tidy(self._on_a_step(value))

    def _on_a_step(self, place: float) -> float:
        step = float(self.widget.step)
        return round(float(min(max(place, self.widget.min), self.widget.max)) / step) * step

    def _tidy(self, value: float) -> float:
        """0.3, not the 0.30000000000000004 that steps add up to."""
        return float(round(value, 6 - math.floor(math.log10(self.widget.step))))


class LogSlider(Slider):
    def _nearest(self, value: float) -> float:
        return self._tidy(10 ** self._on_a_step(math.log10(value) if value > 0 else -math.inf))

    def _tidy(self, value: float) -> float:
        return float(f"{value:.3g}")


class Count(Control):
    def show(self, state: Mapping[str, Any]) -> None:
        self.widget.max = max(self.widget.max, state[self.setting])
        super().show(state)


class Prevalence(Control):
    """Round values down to 1 in 10,000, and any other that was set from Python."""

    def show(self, state: Mapping[str, Any]) -> None:
        if state[self.setting] not in dict(self.widget.options).values():
            self.widget.options = _prevalence_options(state[self.setting])
        super().show(state)


def slider(
    setting: str, label: str, span: tuple[float, float], step: float, readout: str = ""
) -> Slider:
    look = {"readout": bool(readout), "readout_format": readout or ".2f", **_wide(label)}
    return Slider(
        setting, ipywidgets.FloatSlider(span[0], min=span[0], max=span[1], step=step, **look)
    )


def threshold(axis: ScoreAxis, low_is_positive: bool) -> Slider:
    """It goes one step past the scores, so that it can also flag nothing."""
    ends = map(math.log10 if axis.is_log else float, (axis.low, axis.high))
    low, high = (end / axis.step for end in ends)
    # Rounding a log step to three digits may move it inwards, so that one has a step to spare.
    below, above = low_is_positive + axis.is_log, (not low_is_positive) + axis.is_log
    span = (math.floor(low) - below) * axis.step, (math.ceil(high) + above) * axis.step
    if not axis.is_log:
        return slider("threshold", "Threshold", span, axis.step)
    look = {"min": span[0], "max": span[1], "step": axis.step, "readout": False}
    return LogSlider("threshold", ipywidgets.FloatLogSlider(axis.low, **look, **_wide("Threshold")))


def count(setting: str, label: str, most: int) -> Count:
    look = _wide(label) | {
        "layout": _flexible("330px", "46%"),
        "style": {"description_width": "150px"},
    }
    return Count(setting, ipywidgets.IntSlider(max=most, readout_format="d", **look))


def prevalence(setting: str) -> Prevalence:
    return Prevalence(
        setting, ipywidgets.SelectionSlider(options=_prevalence_options(0.5), **_wide("Prevalence"))
    )


def amount(setting: str, label: str) -> Control:
    look = {"description": label, "style": _LABEL, "layout": {"width": "150px"}}
    return Control(setting, ipywidgets.BoundedFloatText(min=0, max=1e300, step=1, **look))


def choice(
    setting: str, label: str, options: Sequence[tuple[str, Any]], width: int = 230
) -> Control:
    look = {"description": label, "style": _LABEL, "layout": {"width": f"{width}px"}}
    return Control(setting, ipywidgets.Dropdown(options=options, **look))


def plain(text: str, otherwise: str) -> str:
    """ipywidgets hands labels to MathJax, so a user's words go there only if it will leave them."""
    return otherwise if "$" in text or "\\" in text else text


def button(label: str, action: Callable[[], object], **options: Any) -> ipywidgets.Button:
    look = {"layout": {"width": "auto", "flex": "none"}, **options}
    widget = ipywidgets.Button(description=label, **look)
    widget.on_click(lambda _: action())
    return widget


def row(*items: Control | ipywidgets.Widget) -> ipywidgets.HBox:
    """Side by side, wrapping on a narrow screen."""
    widgets = [item.widget if isinstance(item, Control) else item for item in items]
    return ipywidgets.HBox(widgets, layout={"flex_flow": "row wrap", "align_items": "center"})


def _flexible(least: str, basis: str) -> dict[str, str]:
    return {"flex": f"1 1 {basis}", "width": "auto", "min_width": least}


def _wide(label: str) -> dict[str, Any]:
    return {"description": label, "style": _LABEL, "layout": _flexible("260px", "260px")}


def _prevalence_options(wanted: float) -> list[tuple[str, float]]:
    def name(share: float) -> str:
        return f"1 in {round(1 / share):,}" if 0 < share < 0.01 else numbers.spoken(share, "share")

    options = {name(share): share for share in (*_PREVALENCES, wanted)}
    return sorted(options.items(), key=lambda option: option[1])
