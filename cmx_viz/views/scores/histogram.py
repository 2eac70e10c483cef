"""The two classes' scores as bars, split into the four outcomes by a threshold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cmx_viz.core.base.story import Story
from cmx_viz.core.base.types import Array
from cmx_viz.core.scores.sweep import Sweep
from cmx_viz.views.drawing import lettering, theme
from cmx_viz.views.drawing.scene import Bars, Caption, Frame, Graphic, Line
from cmx_viz.views.scores.axis import ScoreAxis, ascending_scores
from cmx_viz.words.wording import (
    AxisTitle,
    marked_names,
    outcome_count,
    outcome_label,
    upper_first,
    wording,
)

# The bars reach 1 and the room beyond them holds the outcomes' labels.
Y_LIMITS = (-1.38, 1.38)
NAME_SIZE = 9


@dataclass(frozen=True)
class Histogram:
    sweep: Sweep

    @cached_property
    def axis(self) -> ScoreAxis:
        return ScoreAxis.of(self.sweep.ranking)

    @cached_property
    def _edges(self) -> Array:
        return self.axis.edges

    @cached_property
    def _flagged_through(self) -> list[Array]:
        """For each class, the cases on the flagged side of each edge. Outliers join the ends."""
        ranking, found = self.sweep.ranking, []
        is_low = ranking.low_is_positive
        sides = ranking.positive, ranking.negative
        for side, scores in zip(sides, ascending_scores(ranking), strict=True):
            below = scores.searchsorted(self._edges[1:-1], "right" if is_low else "left")
            below = np.concatenate([[0], below, [len(scores)]])
            found.append(side.from_position(len(scores) - below if is_low else below))
        return found

    @property
    def x_title(self) -> AxisTitle:
        aside = "each class scaled to its own peak"
        if self.axis.leaves_out:
            aside = "the end bars hold those beyond"
        if self.axis.is_log:
            aside = f"log scale; {aside}"
        return AxisTitle(upper_first(wording(self.sweep).score), aside)

    def class_names(self, height: float) -> dict[float, str]:
        """Each class's name, by the middle of its half of a frame of this height."""
        classes = self.sweep.classes
        names = lettering.distinct(marked_names(classes), height / 2 - 3, NAME_SIZE, lines=2)
        if classes.positive == 0:
            names.reverse()
        return {end / 2: name for end, name in zip(Y_LIMITS, names, strict=True)}

    def frame(self, left: float, top: float, width: float, height: float) -> Frame:
        return self.axis.along(Frame(left, top, width, height, y_limits=Y_LIMITS))

    def marks(self, frame: Frame, threshold: float) -> list[Graphic]:
        """A bar that the threshold cuts is split by its cases, so every area is exact."""
        ranking, story = self.sweep.ranking, wording(self.sweep)
        cells = ranking.cells_at(threshold)
        is_model = self.sweep.basis == "expected"
        shown = {name: round(n) if is_model and n >= 10 else n for name, n in cells.items()}
        lefts, widths = frame.x(self._edges[:-1]) + 0.35, np.diff(frame.x(self._edges)) - 0.7
        marks: list[Graphic] = []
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
                marks += _key(frame, story, name, shown[name], at, up)
        if self.axis.kind == "ratings":
            # A rating is flagged whole, so the line runs between two bars.
            threshold = (
                np.floor(threshold) + 0.5 if ranking.low_is_positive else np.ceil(threshold) - 0.5
            )
        x = frame.x(np.clip(threshold, *frame.x_limits))
        return [
            *marks,
            Line([(x, frame.y(1.06)), (x, frame.y(-1.06))], width=1.8, role="threshold"),
        ]


def _key(
    frame: Frame, story: Story, name: str, count: float, on_right: int, up: int
) -> list[Graphic]:
    """An outcome's label, in the corner on its own side of the threshold."""
    room, y = frame.width / 2 - 18, frame.y(1.22 * up)
    text = outcome_label(story, name, count)
    if lettering.fitted(text, room, 9.5) < 7.5:
        text = outcome_count(name, count)
    swatch = frame.left + (frame.width - 10 if on_right else 3)
    size = lettering.fitted(text, room, 9.5)
    return [
        Bars(np.array([[swatch, y - 3.5, 7, 7]]), theme.OUTCOME_COLOURS[name]),
        Caption(
            swatch + (-3 if on_right else 10),
            y,
            text,
            size,
            align="right" if on_right else "left",
            role=f"{name} bars",
        ),
    ]
