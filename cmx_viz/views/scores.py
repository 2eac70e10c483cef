"""The two classes' scores as bars, split into the four outcomes by a threshold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cmx_viz.core.ranking import Side, run_starts
from cmx_viz.core.sweep import Sweep
from cmx_viz.core.types import Array
from cmx_viz.views import lettering, theme
from cmx_viz.views.scene import Bars, Frame, Label, Line, Mark
from cmx_viz.words.wording import outcome_label, upper_first, wording

_BINS = 40
_MOST_RATINGS = 12
# The bars reach 1 and the room beyond them holds the outcomes' labels.
Y_LIMITS = (-1.38, 1.38)


@dataclass(frozen=True)
class Histogram:
    sweep: Sweep

    @cached_property
    def _sides(self) -> tuple[Side, Side]:
        return self.sweep.ranking.positive, self.sweep.ranking.negative

    @cached_property
    def _ascending(self) -> list[Array]:
        ranking = self.sweep.ranking
        return [
            ranking.as_scores(side.keys)[:: -1 if ranking.low_is_positive else 1]
            for side in self._sides
        ]

    @cached_property
    def _finite(self) -> list[Array]:
        return [
            s[s.searchsorted(-np.inf, "right") : s.searchsorted(np.inf)]
            if s.dtype.kind == "f"
            else s
            for s in self._ascending
        ]

    @cached_property
    def span(self) -> tuple[float, float]:
        """The finite scores' range; 0 to 1 if they spread out like probabilities."""
        ends = [float(scores[at]) for scores in self._finite if len(scores) for at in (0, -1)]
        low, high = min(ends, default=0), max(ends, default=1)
        if low >= 0 and high <= 1 and (high - low > 0.5 or low == high):
            return 0, 1
        return (
            (low, high)
            if low < high
            else (low - max(1, abs(low) / 2), high + max(1, abs(high) / 2))
        )

    @cached_property
    def step(self) -> float:
        """A round number, one to ten thousandths of the span."""
        return float(10.0 ** np.floor(np.log10((self.span[1] - self.span[0]) / 100) + 1e-9))

    @property
    def middle(self) -> float:
        return float(f"{round(sum(self.span) / 20 / self.step) * 10 * self.step:.15g}")

    @cached_property
    def edges(self) -> Array:
        """Whole-number ratings get a bar each, centred on their value."""
        low, high = self.span
        if 1 < high - low <= _MOST_RATINGS and not any(
            (s[run_starts(s)] % 1).any() for s in self._finite
        ):
            return np.arange(low - 0.5, high + 1)
        return np.round(np.linspace(low, high, _BINS + 1), 12 - int(np.log10(high - low)))

    @cached_property
    def x_limits(self) -> tuple[float, float]:
        low, high = self.edges[[0, -1]].tolist()
        return low - (high - low) / 50, high + (high - low) / 50

    @cached_property
    def _flagged_through(self) -> list[Array]:
        """For each class, the cases on the flagged side of each edge. Infinities join the ends."""
        low_is_positive = self.sweep.ranking.low_is_positive
        found = []
        for side, scores in zip(self._sides, self._ascending, strict=True):
            below = scores.searchsorted(self.edges[1:-1], "right" if low_is_positive else "left")
            below = np.concatenate([[0], below, [len(scores)]])
            found.append(side.from_position(len(scores) - below if low_is_positive else below))
        return found

    @property
    def x_label(self) -> str:
        infinite = any(len(f) < len(s) for f, s in zip(self._finite, self._ascending, strict=True))
        aside = "infinite ones in the end bars" if infinite else "each class scaled to its own peak"
        return f"{upper_first(wording(self.sweep).score)} ({aside})"

    def marks(self, frame: Frame, threshold: float) -> list[Mark]:
        """A bar that the threshold cuts is split by its cases, so every area is exact."""
        ranking, story = self.sweep.ranking, wording(self.sweep)
        cells = ranking.cells_at(threshold)
        is_model = self.sweep.basis == "expected"
        shown = {name: round(n) if is_model and n >= 10 else n for name, n in cells.items()}
        lefts, widths = frame.x(self.edges[:-1]) + 0.35, np.diff(frame.x(self.edges)) - 0.7
        marks: list[Mark] = []
        for up, through, flagged, cleared in zip(
            (1, -1), self._flagged_through, ("TP", "FP"), ("FN", "TN"), strict=True
        ):
            amounts = np.abs(np.diff(through))
            beyond = np.minimum(through[:-1], through[1:])
            shares = np.clip((cells[flagged] - beyond) / np.where(amounts, amounts, 1), 0, 1)
            # A bar of one case in a million still shows.
            heights = np.maximum(amounts / (amounts.max() or 1) * (frame.y(0) - frame.y(1)), 0.8)
            tops = frame.y(0) - (heights + 0.4 if up > 0 else np.full(len(heights), -0.4))
            on_left = widths * (shares if ranking.low_is_positive else 1 - shares)
            names = (flagged, cleared) if ranking.low_is_positive else (cleared, flagged)
            parts = ((lefts, on_left), (lefts + on_left, widths - on_left))
            for at, (name, (starts, spans)) in enumerate(zip(names, parts, strict=True)):
                bars = np.column_stack([starts, tops, spans, heights])[(amounts > 0) & (spans > 0)]
                marks.append(Bars(bars, theme.OUTCOME_COLOURS[name]))
                marks += _key(frame, name, outcome_label(story, name, shown[name]), at, up)
        x = frame.x(np.clip(threshold, *self.x_limits))
        return [
            *marks,
            Line([(x, frame.y(1.06)), (x, frame.y(-1.06))], width=1.8, role="threshold"),
        ]


def _key(frame: Frame, name: str, text: str, on_right: int, up: int) -> list[Mark]:
    """An outcome's label, in the corner on its own side of the threshold."""
    room, y = frame.width / 2 - 18, frame.y(1.22 * up)
    if lettering.fitted(text, room, 9.5) < 7.5:
        text = text.partition(" · ")[0]
    swatch = frame.left + (frame.width - 10 if on_right else 3)
    size = lettering.fitted(text, room, 9.5)
    return [
        Bars(np.array([[swatch, y - 3.5, 7, 7]]), theme.OUTCOME_COLOURS[name]),
        Label(
            swatch + (-3 if on_right else 10),
            y,
            text,
            size,
            align="right" if on_right else "left",
            role=f"{name} bars",
        ),
    ]
