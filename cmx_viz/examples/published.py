"""Counts from textbooks and papers."""

from cmx_viz.core.counting import confusion_matrix
from cmx_viz.core.matrix import ConfusionMatrix
from cmx_viz.core.story import Story
from cmx_viz.core.tables import from_counts

RAIN = Story(
    case="day",
    positives="rainy days",
    negatives="dry days",
    flagged="forecast as rain",
    cleared="forecast as dry",
    tp="rain foreseen",
    fn="rain missed",
    fp="false alarm",
    tn="dry foreseen",
)


def rain_days() -> dict[str, list[str]]:
    """Ten made-up days: the weather, and what was forecast."""
    return {
        "weather": ["Rain", "Dry", "Rain", "Dry", "Dry", "Rain", "Rain", "Dry", "Rain", "Dry"],
        "forecast": ["Rain", "Dry", "Dry", "Dry", "Rain", "Rain", "Dry", "Dry", "Rain", "Dry"],
    }


def rain() -> ConfusionMatrix:
    """The ten made-up days of ``rain_days`` as a matrix."""
    return confusion_matrix("weather", "forecast", data=rain_days(), pos_label="Rain", story=RAIN)


def mammography() -> ConfusionMatrix:
    """A hypothetical screen of 1,000 women (Hoffrage et al. 2015)."""
    story = Story(
        case="woman",
        cases="women",
        positives="women with cancer",
        negatives="women without cancer",
        flagged="called back",
        cleared="told all is well",
        tp="cancer found",
        fn="cancer missed",
        fp="false alarm",
        tn="rightly cleared",
        source="A hypothetical screen, from Hoffrage et al. (2015).",
    )
    return from_counts(tp=8, fn=2, fp=95, tn=895, labels=["No cancer", "Cancer"], story=story)
