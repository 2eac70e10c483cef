"""Counts from textbooks and papers."""

from dataclasses import replace
from typing import Literal

from cmx_viz.core.base.messages import check_choice
from cmx_viz.core.base.story import Story
from cmx_viz.core.matrix.counting import confusion_matrix
from cmx_viz.core.matrix.matrix import ConfusionMatrix
from cmx_viz.core.matrix.tables import from_counts, from_table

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
TUMOURS = Story(
    case="tumour",
    positives="malignant tumours",
    negatives="benign tumours",
    flagged="called malignant",
    cleared="called benign",
    tp="cancer found",
    fn="cancer missed",
    fp="false alarm",
    tn="rightly cleared",
    score="chance of malignancy",
)


def rain_days() -> dict[str, list[str]]:
    """Ten made-up days: the weather, and what was forecast.

    Returns
    -------
    dict
        Each day's actual weather, and its forecast.
    """
    return {
        "weather": ["Rain", "Dry", "Rain", "Dry", "Dry", "Rain", "Rain", "Dry", "Rain", "Dry"],
        "forecast": ["Rain", "Dry", "Dry", "Dry", "Rain", "Rain", "Dry", "Dry", "Rain", "Dry"],
    }


def rain() -> ConfusionMatrix:
    """The ten made-up days of ``rain_days`` as a matrix.

    Returns
    -------
    ConfusionMatrix
        With rain as the positive class.
    """
    return confusion_matrix("weather", "forecast", data=rain_days(), pos_label="Rain", story=RAIN)


def mammography() -> ConfusionMatrix:
    """A hypothetical screen of 1,000 women (Hoffrage et al. 2015).

    Returns
    -------
    ConfusionMatrix
        With cancer as the positive class.
    """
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


def finley() -> ConfusionMatrix:
    """John Finley's 2,803 tornado forecasts of 1884.

    Returns
    -------
    ConfusionMatrix
        With a tornado as the positive class.

    Examples
    --------
    >>> cm = cmx.examples.finley()
    >>> round(cm.accuracy, 3), round(cm.no_information_rate, 3)
    (0.966, 0.982)
    """
    story = Story(
        case="occasion",
        positives="occasions with a tornado",
        negatives="occasions with no tornado",
        flagged="given a warning",
        cleared="given no warning",
        tp="tornado foreseen",
        fn="tornado missed",
        fp="false alarm",
        tn="calm foreseen",
        source="J. P. Finley's tornado forecasts (1884).",
    )
    labels = ["No tornado", "Tornado"]
    return from_counts(tp=28, fn=23, fp=72, tn=2680, labels=labels, story=story)


def antigen(area: Literal["covid", "other"] = "covid") -> ConfusionMatrix:
    """A rapid antigen test against PCR, in one of two areas of an emergency department.

    The counts are from Diagnostics 2021, 11(7):1211, doi:10.3390/diagnostics11071211.

    Parameters
    ----------
    area : {'covid', 'other'}
        The department's COVID area, or its area for other patients.

    Returns
    -------
    ConfusionMatrix
        With COVID by PCR as the positive class.

    Examples
    --------
    >>> round(cmx.examples.antigen().ppv, 3), round(cmx.examples.antigen("other").ppv, 3)
    (0.888, 0.273)
    """
    check_choice("area", area, ("covid", "other"))
    tp, fn, fp, tn = (119, 56, 15, 893) if area == "covid" else (18, 25, 48, 1724)
    story = Story(
        case="patient",
        positives="infected patients",
        negatives="uninfected patients",
        flagged="given a positive result",
        cleared="given a negative result",
        tp="infection found",
        fn="infection missed",
        fp="false alarm",
        tn="rightly cleared",
        source="Antigen test against PCR. Diagnostics 2021, 11(7):1211.",
    )
    return from_counts(tp=tp, fn=fn, fp=fp, tn=tn, labels=["No COVID", "COVID"], story=story)


def breast_cancer() -> ConfusionMatrix:
    """A published result on 188 tumours of the Wisconsin data, with malignant as positive.

    The counts are fixed, because the model behind them does not converge: fitted again, it gives
    slightly different ones.

    Returns
    -------
    ConfusionMatrix
        The counts as they were published.

    Examples
    --------
    >>> cmx.examples.breast_cancer().tolist()
    [[63, 4], [3, 118]]
    """
    story = replace(TUMOURS, source="A published result on the Wisconsin breast cancer data.")
    labels = ["malignant", "benign"]
    return from_table([[63, 4], [3, 118]], labels=labels, pos_label="malignant", story=story)
