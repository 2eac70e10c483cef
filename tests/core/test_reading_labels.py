"""Which values are which class, through every call that reads two columns of labels."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import cmx_viz as cmx

ACTUAL, PREDICTED = [0, 1, 1, 0, 1, 1], [0, 1, 0, 0, 1, 1]
TABLE = [[2, 0], [1, 3]]
CODINGS = [
    (0, 1),
    (False, True),
    (0.0, 1.0),
    (-1, 1),
    (3, 700),
    (2**60, 2**60 + 1),
    ("no", "yes"),
    ("猫", "龍"),
]


def coded(bits, pair):
    return [pair[bit] for bit in bits]


@pytest.mark.parametrize("pair", CODINGS, ids=str)
def test_every_container_gives_the_same_matrix(wrap, pair):
    cm = cmx.confusion_matrix(wrap(coded(ACTUAL, pair)), wrap(coded(PREDICTED, pair)))
    assert (cm.labels, cm.tolist(), cm.notes) == (pair, TABLE, ())


@pytest.mark.parametrize("pair", [(0, 1), (False, True), ("no", "yes")], ids=str)
def test_containers_mix_in_the_report_and_in_a_comparison(wrap, pair):
    actual, predicted = coded(ACTUAL, pair), coded(PREDICTED, pair)
    assert cmx.binary_classification_report(actual, wrap(predicted))["Recall"] == 0.75
    models = cmx.compare(wrap(actual), {"a": wrap(predicted), "b": predicted}).models
    assert models["a"].tolist() == models["b"].tolist() == TABLE


@pytest.mark.parametrize("dtype", [*"?bBhHiIlLefdgOSU", ">i4", ">f8", np.dtypes.StringDType()])
def test_every_numpy_dtype_gives_the_same_matrix(count, dtype):
    cm = count(np.array(ACTUAL).astype(dtype), np.array(PREDICTED).astype(dtype))
    assert (cm.tolist(), cm.recall) == (TABLE, 0.75)


@pytest.mark.parametrize(
    "pair", [(datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)), (Decimal(0), Decimal(1))]
)
@pytest.mark.parametrize("container", [list, pd.Series, pl.Series, pa.array])
def test_dates_and_decimals_are_labels_too(container, pair):
    cm = cmx.confusion_matrix(container(coded(ACTUAL, pair)), coded(PREDICTED, pair))
    assert (cm.labels, cm.tolist()) == (pair, TABLE)


def test_numpy_text_whose_hashes_collide_stays_apart():
    # The Thue-Morse word and its complement collide under any odd multiplier.
    words = ["".join("ab"[(at.bit_count() + flip) % 2] for at in range(256)) for flip in (0, 1)]
    assert cmx.confusion_matrix(np.array(words), words).tolist() == [[1, 0], [0, 1]]


def test_columns_are_named_in_any_table(count, sheet):
    data = sheet({"y": ACTUAL, "p": PREDICTED, "n": [2] * 6})
    assert count("y", "p", data=data, counts="n").tolist() == [[4, 0], [2, 6]]


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [((False, True), (0, 1)), ((0.0, 1.0), (0, 1)), ((0, 1), (False, True)), ((1.0, 2.0), (1, 2))],
)
def test_equal_numbers_are_one_class(count, actual, predicted):
    cm = count(coded(ACTUAL, actual), coded(PREDICTED, predicted))
    assert (cm.tolist(), cm.notes) == (TABLE, ())


@pytest.mark.parametrize("other", [("Negative", "Positive"), (False, True), (0, 1), ("0", "1")])
@pytest.mark.parametrize("words", [("No", "Yes"), ("FALSE", "TRUE")])
def test_yes_and_no_pair_by_meaning(count, notes, words, other):
    for first, second in ((words, other), (other, words)):
        cm = count(coded(ACTUAL, first), coded(PREDICTED, second))
        assert (cm.labels, cm.tolist(), cm.recall) == (first, TABLE, 0.75)
        assert "Paired by meaning" in notes(cm)


@pytest.mark.parametrize(
    "other",
    [("0", "1"), (1, 2), (-1, 1), (5, 6), ("ham", "spam")],
    ids=str,
)
def test_two_values_against_a_different_two_are_refused(count, other):
    for first, second in (((0, 1), other), (other, (0, 1))):
        with pytest.raises(ValueError, match="labels=") as error:
            count(coded(ACTUAL, first), coded(PREDICTED, second))
        assert "0, 1" in str(error.value)
        assert f"{other[0]!r}, {other[1]!r}" in str(error.value)


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        (["cat", "dog"], ["cat", "fox"]),
        (["Yes", "No"], ["Y", "N"]),
        (["Yes", "No"], [1, -1]),
        (["Yes", "No"], [1, 2]),
        ([1, "1"], [1, 1]),
        (["a", "b", "c"], [0, 1, 2]),
    ],
)
def test_other_codes_that_disagree_are_refused(count, actual, predicted):
    with pytest.raises(ValueError, match="labels="):
        count(actual, predicted)


def test_listing_every_class_allows_different_values(count):
    assert count([1, 2], [0, 1], labels=[0, 1, 2]).tolist() == [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


def test_shifted_codes_and_ratings_in_a_handful_of_rows_are_remarked_on(notes):
    assert "check that the codes agree" in notes(cmx.confusion_matrix([1, 2, 3], [0, 1, 2]))
    assert "ratings" in notes(cmx.confusion_matrix([0, 0, 1, 1], [1, 2, 4, 5]))


def test_spellings_are_joined_and_named(wrap, notes):
    actual, predicted = ["Yes", "yes ", "YES", "No"], ["Yes", "Yes", "Yes", "no"]
    cm = cmx.confusion_matrix(wrap(actual), wrap(predicted))
    assert (cm.labels, cm.tolist()) == (("No", "Yes"), [[1, 0], [0, 3]])
    assert all(f"“{spelling}”" in notes(cm) for spelling in actual + predicted)


@pytest.mark.parametrize("typed", ["Spam", " spam", "spam\t", "SPAM\u00a0", "\ufeffspam"])
def test_spelling_changes_neither_order_nor_sums(count, typed):
    messy = count([typed, "ham", "ham"], [typed, "spam", "ham"], pos_label="spam")
    clean = count(["spam", "ham"], ["spam", "ham"], pos_label="spam")
    assert messy.tolist() == [[1, 1], [0, 1]]
    assert (messy + clean).tolist() == (clean + messy).tolist() == [[2, 1], [0, 2]]


def test_outer_spaces_and_accent_encodings_never_make_a_class(count):
    cm = count(["caf\u00e9", " b", "c "], ["cafe\u0301", "b ", "c"])
    assert (cm.labels, cm.accuracy) == (("b", "c", "café"), 1)


@pytest.mark.parametrize(
    "values", [["cat", "Cat", "dog", "fox"], ["c", "C", "o", "O"], ["a b", "a  b", "c", "d"]]
)
def test_ambiguous_spellings_need_labels(count, values):
    with pytest.raises(ValueError, match=rf"'{values[0]}', '{values[1]}'.*lower\(\).*labels="):
        count(values, values)
    assert count(values, values, labels=values).tolist() == np.eye(4).tolist()


def test_an_unlisted_class_is_never_dropped(count):
    with pytest.raises(ValueError, match="'c' in 2 rows"):
        count(list("aabb"), list("acbc"), labels=["a", "b"])


@pytest.mark.parametrize("labels", [["a", "a"], ["a", None], [], "ab", {"a", "b"}])
def test_labels_must_be_an_order(count, labels):
    with pytest.raises((TypeError, ValueError), match="labels="):
        count(["a", "b"], ["a", "b"], labels=labels)


@pytest.mark.parametrize("container", [list, np.array, pd.Index, pl.Series, pa.array])
def test_labels_set_the_order(container):
    cm = cmx.confusion_matrix(ACTUAL, PREDICTED, labels=container([1, 0]))
    assert (cm.tolist(), cm.tp, cm.fn) == ([[3, 1], [0, 2]], 3, 1)


def test_names_are_never_swapped(count):
    mail = ["spam"] * 3 + ["ham"]
    with pytest.raises(ValueError, match="mapping"):
        count(mail, mail, display_labels=["spam", "ham"])
    for naming in (
        {"display_labels": {"spam": "Junk", "ham": "Good"}},
        {"display_labels": pd.Series({"spam": "Junk", "ham": "Good"})},
        {"display_labels": ["Junk", "Good"], "labels": ["spam", "ham"]},
    ):
        cm = count(mail, mail, **naming)
        assert dict(zip(cm.classes.names, cm.tally.tp, strict=True)) == {"Junk": 3, "Good": 1}


def test_a_list_of_names_is_for_codes_from_zero(count):
    cm = count([0, 2], [0, 2], display_labels=["a", "b", "c"])
    assert (cm.classes.names, cm.tally.tp.tolist()) == (("a", "b", "c"), [1, 0, 1])
    with pytest.raises(ValueError, match="mapping"):
        count([1, 2], [1, 2], display_labels=["a", "b"])


@pytest.mark.parametrize(
    "ordered",
    [
        lambda values, order: pd.Series(pd.Categorical(values, order, ordered=True)),
        lambda values, order: pl.Series(values, dtype=pl.Enum(order)),
        lambda values, order: pa.array(pd.Categorical(values, order, ordered=True)),
    ],
)
def test_an_ordered_categorical_keeps_its_order_and_empty_classes(count, ordered):
    order = ["low", "mid", "high"]
    cm = count(ordered(["low", "high", "high"], order), ["low", "low", "high"])
    assert (list(cm.labels), cm.tolist()) == (order, [[1, 0, 0], [0, 0, 0], [1, 0, 1]])


@pytest.mark.parametrize("only", [1, True, 1.0, "Yes", "positive"])
def test_a_lone_positive_class_is_still_two_by_two(count, only):
    cm = count([only] * 3, [only] * 3)
    assert cm.tolist() == [[0, 0], [0, 3]]
    assert np.isnan(cm.specificity)


@pytest.mark.parametrize(("only", "positive"), [("ok", "fraud"), (1, 2), (2, 1), (1, -1)])
def test_a_batch_without_its_positive_class_counts_negatives(count, only, positive):
    cm = count([only] * 3, [only] * 3, pos_label=positive)
    assert (cm.pos_label, cm.tn, cm.total) == (positive, 3, 3)


@pytest.mark.parametrize("pair", [(1, 2), ("fraud", "ok"), ("N", "Y"), (-1, 0)])
def test_the_positive_class_is_never_guessed(count, pair):
    actual, predicted = coded(ACTUAL, pair), coded(PREDICTED, pair)
    cm = count(actual, predicted)
    assert cm.accuracy == 5 / 6
    for needs_it in (
        lambda: cm.recall,
        lambda: cm.tp,
        lambda: cmx.sweep(actual, range(6)),
        lambda: cmx.binary_classification_report(actual, predicted),
    ):
        with pytest.raises(ValueError, match="pos_label="):
            needs_it()
    assert count(actual, predicted, pos_label=pair[0]).recall == 1


def test_a_mistyped_positive_class_suggests_the_nearest(count):
    with pytest.raises(ValueError, match="Did you mean 'fraud'"):
        count(["fraud", "ok"], ["fraud", "ok"], pos_label="frad")


RESULTS = ["Positive", "Inconclusive", "Negative", "Inconclusive", "Inconclusive"]


@pytest.mark.parametrize("pair", [("No", "Yes"), (0, 1), (False, True)])
def test_an_inconclusive_result_is_never_settled_unasked(count, pair):
    with pytest.raises(ValueError, match=r"'Inconclusive' in 3 rows.*'drop'.*'negative'.*'wrong'"):
        count(coded([1, 1, 0, 0, 0], pair), RESULTS)


@pytest.mark.parametrize(
    ("policy", "table"),
    [
        ("drop", [[1, 0], [0, 1]]),
        ("positive", [[1, 2], [0, 2]]),
        ("negative", [[3, 0], [1, 1]]),
        ("wrong", [[1, 2], [1, 1]]),
    ],
)
def test_each_fate_of_an_inconclusive_result(count, policy, table):
    actual = ["Yes", "Yes", "No", "No", "No"]
    cm = count(actual, RESULTS, inconclusive=policy)
    assert cm.tolist() == table
    assert any(note.count == 3 for note in cm.notes)
    turned = count(actual, RESULTS, inconclusive=policy, labels=["Yes", "No"])
    assert turned.cells() == cm.cells()


def test_inconclusive_does_not_swallow_scores_or_a_listed_class():
    with pytest.raises(ValueError, match="looks like scores"):
        cmx.confusion_matrix([0, 1, 1], [0.2, 0.9, 1.0], inconclusive="negative")
    with pytest.raises(ValueError, match="only the yes and the no"):
        cmx.confusion_matrix(
            ["No", "Yes"], ["?", "Yes"], labels=["?", "No", "Yes"], inconclusive="negative"
        )


def test_a_third_class_on_both_sides_is_a_class(count):
    moods = ["negative", "neutral", "positive"]
    assert count(moods, moods).labels == tuple(moods)


@pytest.mark.parametrize("scores", [[0.2, 0.9], [0.0, 0.7], ["0.2", "0.9"]])
def test_scores_as_predictions_point_to_sweep(wrap, scores):
    with pytest.raises(ValueError, match=r"looks like scores.*cmx\.sweep"):
        cmx.confusion_matrix([0, 1], wrap(scores))


@pytest.mark.parametrize("container", [list, np.array, pd.DataFrame])
@pytest.mark.parametrize(
    ("rows", "looks_like"), [([[1, 0], [0, 1]], "one-hot"), ([[0.2, 0.8], [1, 0]], "predict_proba")]
)
def test_tables_as_labels_point_to_argmax(container, rows, looks_like):
    for columns in (([0, 1], container(rows)), (container(rows), [0, 1])):
        with pytest.raises(ValueError, match=f"{looks_like}.*argmax"):
            cmx.binary_classification_report(*columns)


@pytest.mark.parametrize("column", [1, {0, 1}, {"a": 1, "b": 0}, "y", np.int64(1), [[0], [0, 1]]])
def test_what_is_no_column_is_refused(count, column):
    with pytest.raises((TypeError, ValueError), match="y_true"):
        count(column, [0, 1])
