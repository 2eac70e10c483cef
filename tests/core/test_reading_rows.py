"""Gaps, empty rows, indexes, weights and sizes: no row is lost or mispaired unannounced."""

import subprocess
import sys
import textwrap
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import cmx_viz as cmx


@pytest.mark.parametrize("pair", [(0, 1), (False, True), (0.0, 1.0), ("no", "yes")], ids=str)
def test_a_gap_in_any_container_is_refused_or_counted(wrap, notes, pair):
    no, yes = pair
    gappy, full = [no, None, yes, None, yes], [no, no, yes, yes, no]
    with pytest.raises(ValueError, match=r"y_pred has 2 missing values, at position 1, 3"):
        cmx.confusion_matrix(full, wrap(gappy))
    cm = cmx.confusion_matrix(wrap(gappy), full, missing="drop")
    assert (cm.labels, cm.tolist()) == (pair, [[1, 0], [1, 1]])
    assert notes(cm) == "Rows dropped for a missing value: 2."
    assert cmx.sweep(wrap(gappy), [1, 9, 2, 9, 3], missing="drop").roc_auc == 1


@pytest.mark.parametrize(
    "gap", [None, np.nan, np.float32("nan"), pd.NA, pd.NaT, "", "  "], ids=repr
)
@pytest.mark.parametrize("pair", [(0, 1), ("cat", "dog")], ids=str)
def test_every_kind_of_gap(count, gap, pair):
    for gappy in ([gap, *pair], [pair[0], gap, pair[1]]):
        with pytest.raises(ValueError, match=r"1 missing value.*'drop'.*keep_default_na=False"):
            count(gappy, [pair[0], *pair])
        assert count(gappy, [pair[0], *pair], missing="drop").tolist() == [[1, 0], [0, 1]]


def test_large_codes_stay_apart_beside_a_gap():
    codes = [2**60, 2**60 + 1, np.nan]
    assert cmx.confusion_matrix(codes, codes, missing="drop").labels == (2**60, 2**60 + 1)


def test_dropping_every_row_is_an_error(count):
    with pytest.raises(ValueError, match="No rows are left"):
        count([None, 1], [1, None], missing="drop")


def test_an_empty_row_is_skipped_but_one_with_an_id_is_not(count, sheet, notes):
    columns = {"id": ["a", None, "c", " "], "y": [0, None, 1, None], "p": [0, None, 1, None]}
    cm = count("y", "p", data=sheet(columns))
    assert (cm.total, notes(cm)) == (2, "Empty rows skipped: 2.")
    with pytest.raises(ValueError, match="1 missing value, at position 1"):
        count("y", "p", data=sheet(columns | {"id": ["a", "b", "c", None]}))


def test_an_id_in_the_index_is_something_in_the_row(count):
    frame = pd.DataFrame({"id": [7, 8, 9], "y": [0, None, 1], "p": [0, None, 1]})
    with pytest.raises(ValueError, match="missing value"):
        count("y", "p", data=frame.set_index("id"))
    assert count("y", "p", data=frame.assign(id=[7, None, 9]).set_index("id")).total == 2
    assert count("y", "p", data=frame.drop(columns="id").iloc[[2, 1, 0]]).total == 2


def test_an_empty_row_has_no_count_either(count, sheet):
    data = sheet({"y": [0, None, 1], "p": [0, None, 1], "n": [2, None, 3]})
    assert count("y", "p", counts="n", data=data).tolist() == [[2, 0], [0, 3]]


@pytest.mark.parametrize(
    ("first", "second"),
    [([0, 1, 2], [2, 1, 0]), ("abc", "cab"), ([5, 6, 7], [5, 6, 8]), ("aab", "abb")],
)
def test_indexes_that_disagree_are_refused(count, first, second):
    y, other = pd.Series([0, 1, 1], list(first)), pd.Series([1, 1, 0], list(second))
    for call in (
        lambda: count(y, other),
        lambda: count(y, y, counts=other),
        lambda: cmx.sweep(y, other / 2),
        lambda: cmx.sweep(y, pd.DataFrame({0: 1 - other / 2, 1: other / 2})),
    ):
        with pytest.raises(ValueError, match=r"reindex.*to_numpy"):
            call()


@pytest.mark.parametrize("index", [[40, 7, 19], pd.MultiIndex.from_arrays([[1, 1, 2], [3, 4, 3]])])
def test_a_default_index_on_one_side_pairs_by_position(count, index):
    assert count(pd.Series([0, 1, 1], index), pd.Series([0, 1, 1])).accuracy == 1


def test_lengths_are_named(count, wrap):
    with pytest.raises(ValueError, match=r"y_true has 3, .* has 2"):
        count(wrap([0, 1, 1]), [0, 1])


@pytest.mark.parametrize("empty", [[], np.array([]), pd.Series([], dtype="string")])
def test_empty_input_is_refused(count, empty):
    for call in (count, cmx.sweep):
        with pytest.raises(ValueError, match="empty: y_true has 0"):
            call(empty, empty)


@pytest.mark.parametrize("option", ["sample_weight", "counts"])
@pytest.mark.parametrize(
    "weights", [[1, -1], [1, np.nan], [1, None], [1, np.inf], [0, 0], [1], [[1, 1], [1, 1]], "ab"]
)
def test_bad_weights_are_refused(count, option, weights):
    for call in (count, cmx.sweep):
        with pytest.raises(ValueError, match=option):
            call([0, 1], [0, 1], missing="drop", **{option: list(weights)})


def test_counts_are_whole_and_come_alone():
    with pytest.raises(ValueError, match="sample_weight="):
        cmx.confusion_matrix([0, 1], [0, 1], counts=[1, 0.5])
    with pytest.raises(ValueError, match="not both"):
        cmx.confusion_matrix([0, 1], [0, 1], counts=[1, 1], sample_weight=[1, 1])


@pytest.mark.parametrize("option", ["sample_weight", "counts"])
def test_a_zero_weight_is_no_row(wrap, option):
    cm = cmx.confusion_matrix([0, 1, 7, None], [0, 1, 8, 1], **{option: wrap([2, 3, 0, 0])})
    assert (cm.labels, cm.tolist(), cm.notes) == ((0, 1), [[2, 0], [0, 3]], ())
    sw = cmx.sweep([0, 1, 7, 0], [1, 2, 3, 4], **{option: wrap([2, 3, 0, 0])})
    assert (sw.roc_auc, sw.thresholds.tolist()) == (1, [np.inf, 2, 1])


@pytest.mark.parametrize("dtype", ["int8", "uint8", "int16", "uint64"])
def test_codes_at_the_ends_of_a_dtype_do_not_wrap(dtype):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    for codes in ([low, low + 1, high], [high - 2, high - 1, high]):
        column = np.array(codes, dtype)
        cm = cmx.confusion_matrix(column, column[::-1])
        assert (list(cm.labels), cm.tolist()) == (codes, np.eye(3)[::-1].tolist())


@pytest.mark.parametrize("dtype", ["int8", "uint8", "float16", "float32"])
@pytest.mark.parametrize("option", ["sample_weight", "counts"])
def test_narrow_weights_do_not_overflow(dtype, option):
    y, weights = np.arange(300_000) % 2, {option: np.full(300_000, 127, dtype)}
    assert cmx.confusion_matrix(y, y, **weights).tp == 127 * 150_000
    assert cmx.sweep(y, y, **weights).at(1).tp == 127 * 150_000


@pytest.mark.parametrize("kind", [int, str, Decimal])
def test_very_large_counts_keep_every_unit(count, kind):
    counts = [kind(2**60 + 1), kind(1), kind(3)]
    assert count([1, 1, 0], [1, 1, 0], counts=counts).tp == 2**60 + 2
    assert cmx.sweep([1, 1, 0], [3, 2, 1], counts=counts).at(2).tp == 2**60 + 2


def test_a_total_past_int64_is_refused():
    with pytest.raises(ValueError, match="past the limit"):
        cmx.confusion_matrix([1, 1], [1, 1], counts=[2**62, 2**62])
    half = cmx.from_counts(tp=2**62, fn=0, fp=0, tn=0)
    with pytest.raises(ValueError, match="past the limit"):
        half + half


def test_many_classes_need_labels_up_to_a_limit():
    codes = np.arange(2001)
    with pytest.raises(ValueError, match="labels="):
        cmx.confusion_matrix(codes, codes)
    assert cmx.confusion_matrix(codes, codes, labels=codes).accuracy == 1
    with pytest.raises(ValueError, match="10,000"):
        cmx.confusion_matrix(codes, codes, labels=range(10_001))


def run(script):
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode().splitlines()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
def test_an_id_column_is_refused_under_a_memory_cap():
    messages = run("""
        import os, resource
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        import numpy as np, pandas as pd, cmx_viz as cmx
        resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
        ids = np.arange(100_000)
        for column in (ids, ids % 30_000, pd.Categorical(ids), [f"id{i}" for i in ids]):
            for call in (cmx.confusion_matrix, cmx.sweep):
                try:
                    call(column, ids)
                except ValueError as error:
                    print(error)
    """)
    assert ["looks like ids" in message for message in messages] == [True] * 8


def test_counting_loads_nothing_heavy():
    assert run("""
        import sys, cmx_viz as cmx
        cmx.confusion_matrix(["Yes", "No"], ["Yes", "Yes"]).f1
        cmx.sweep([0, 1], [0.2, 0.4]).roc_auc
        print({"matplotlib", "seaborn", "ipywidgets", "scipy", "sklearn"} & set(sys.modules))
    """) == ["set()"]
