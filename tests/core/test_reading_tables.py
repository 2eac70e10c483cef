"""Counts that are already in a table, a sheet or the result of a query."""

import io

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest

import cmx_viz as cmx

ACTUAL, PREDICTED = pd.Series(list("aabbbc"), name="y"), pd.Series(list("abbbab"), name="p")
TABLE = [[1, 1, 0], [1, 2, 0], [0, 1, 0]]


@pytest.mark.parametrize("container", [list, np.array, np.uint8, np.float32, pd.DataFrame])
def test_a_bare_table_is_copied_as_it_stands(container):
    cm = cmx.from_table(container(TABLE))
    assert (cm.labels, cm.tolist(), cm.basis, cm.notes) == ((0, 1, 2), TABLE, "counted", ())


@pytest.mark.parametrize(
    "margins", [{}, {"margins": True}, {"margins": True, "margins_name": "Total"}]
)
def test_a_crosstab_is_aligned_by_label(notes, margins):
    cm = cmx.from_table(pd.crosstab(ACTUAL, PREDICTED, **margins))
    assert (cm.labels, cm.tolist()) == (("a", "b", "c"), TABLE)
    assert ("totals were left out" in notes(cm)) == bool(margins)


@pytest.mark.parametrize(
    "turn", [lambda t: t.iloc[::-1], lambda t: t.iloc[:, ::-1], lambda t: t.iloc[::-1, ::-1]]
)
def test_a_reordered_frame_keeps_its_meaning(turn):
    for frame in (
        pd.DataFrame([[4, 1], [2, 3]]),
        cmx.from_counts(tp=3, fn=2, fp=1, tn=4).to_frame(),
    ):
        assert cmx.from_table(turn(frame)).tolist() == [[4, 1], [2, 3]]


def test_a_side_without_labels_follows_the_other():
    for side in ("index", "columns"):
        frame = pd.DataFrame([[3, 2], [1, 4]], **{side: ["Yes", "No"]})
        assert cmx.from_table(frame).cells() == {"TP": 3, "FN": 2, "FP": 1, "TN": 4}


def test_a_crosstab_is_read_like_its_rows():
    actual, predicted = pd.Series(["Yes", "yes ", "No", "No"]), pd.Series([1, 0, 0, 0])
    table = pd.crosstab(actual, predicted, margins=True)
    assert cmx.from_table(table) == cmx.confusion_matrix(actual, predicted)
    with pytest.raises(ValueError, match="Inconclusive"):
        cmx.from_table(pd.crosstab(actual, pd.Series(["Yes", "No", "No", "Inconclusive"])))
    with pytest.raises(ValueError, match="do not name the same classes"):
        cmx.from_table(pd.crosstab(predicted + 1, predicted))


def test_totals_go_only_when_name_and_sums_agree():
    def table(rows, last):
        return pd.DataFrame(rows, ["a", "b", last], ["a", "b", last])

    summed = [[3, 1, 4], [2, 4, 6], [5, 5, 10]]
    assert len(cmx.from_table(table(summed, "Total"))) == 2
    assert len(cmx.from_table(table([[3, 1, 0], [2, 4, 1], [0, 1, 9]], "All"))) == 3
    for unnamed in (table(summed, "z"), summed):
        with pytest.raises(ValueError, match="sums of the others"):
            cmx.from_table(unnamed)
    with pytest.raises(ValueError, match="looks like totals"):
        cmx.from_table(table([[3, 1, 4], [2, 4, 7], [5, 5, 10]], "Total"))


@pytest.mark.parametrize("normalize", ["index", "columns"])
def test_a_table_of_rates_is_no_sample(notes, normalize):
    cm = cmx.from_table(pd.crosstab(ACTUAL[:5], PREDICTED[:5], normalize=normalize))
    assert "adds up to 100%" in notes(cm)
    with pytest.raises(ValueError, match="not a sample size"):
        cm.interval("accuracy")


@pytest.mark.parametrize(
    ("layout", "table", "labels"),
    [
        ("sklearn", [[4, 1], [2, 3]], ["dry", "wet"]),
        ("positive-first", [[3, 2], [1, 4]], ["wet", "dry"]),
        ("clinical", [[3, 1], [2, 4]], ["wet", "dry"]),
    ],
)
def test_each_layout_finds_the_four_cells(layout, table, labels):
    for cm in (
        cmx.from_table(table, layout=layout, display_labels=labels),
        cmx.from_table(table, layout=layout, labels=labels),
        cmx.from_table(pd.DataFrame(table, labels, labels), layout=layout),
    ):
        assert cm.cells() == {"TP": 3, "FN": 2, "FP": 1, "TN": 4}
        assert cm.classes.names[cm.classes.positive] == "wet"


def test_a_bare_two_by_two_has_no_positive_class():
    cm = cmx.from_table([[4, 1], [2, 3]])
    assert cm.accuracy == 0.7
    for unknown in (cm, cm + cm, cm + cmx.confusion_matrix([0, 1], [0, 1])):
        with pytest.raises(ValueError, match="layout="):
            _ = unknown.recall


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([[1, -1], [0, 1]], {}, "-1 at position 0, 1"),
        ([[1, None], [0, 1]], {}, "a missing value at position 0, 1"),
        ([[1, 2], [3]], {}, "same length"),
        ([[1, 2, 3], [4, 5, 6]], {}, "2 by 3"),
        ([1, 2, 3, 4], {}, "rows and columns"),
        ([[1, 2], [3, 4]], {"labels": ["a", "b", "c"]}, "3 classes"),
        ([[1, 2], [3, 4]], {"layout": "clinical", "labels": ["No", "Yes"]}, "table's order"),
        ([[1, 2], [3, 4]], {"layout": "clinical", "pos_label": 0}, "already says"),
        (pd.DataFrame({"b": [1, 2], "a": [3, 4]}), {"labels": ["a", "b"]}, "in the order"),
        (pd.DataFrame({"y": ["a", "b"], "a": [1, 2], "b": [3, 4]}), {}, "index_col=0"),
        (pl.DataFrame({"y": [0, 1, 2], "0": [5, 1, 1], "1": [0, 4, 2]}), {}, "set_index"),
        (pd.DataFrame({"actual": [0, 1, 1], "p": [0, 0, 1], "n": [5, 1, 4]}), {}, "counts="),
        (pd.crosstab(PREDICTED.rename("predicted"), ACTUAL), {}, r"table\.T"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(table, options, message):
    with pytest.raises(ValueError, match=message):
        cmx.from_table(table, **options)


def read(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


def test_a_saved_matrix_reads_back():
    cm = cmx.confusion_matrix([0, 1, 2, 2], [0, 2, 2, 1])
    assert cmx.from_table(read(cm.to_frame().to_csv(), index_col=0)) == cm


def test_a_typed_sheet_gives_the_clean_result(count):
    data = read("Id, Biopsy ,Test result\n1,Yes,positive\n2,yes ,NEGATIVE\n,,\n3,NO,Negative \n")
    assert count("biopsy", "test_result", data=data).tolist() == [[1, 0], [1, 1]]


def test_a_class_named_none_needs_pandas_to_keep_it(count):
    text = "y,p\nNone,Mild\nMild,Mild\n"
    with pytest.raises(ValueError, match="keep_default_na=False"):
        count("y", "p", data=read(text))
    assert count("y", "p", data=read(text, keep_default_na=False)).labels == ("Mild", "None")


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("y;s\n0;0.2\n1;0.9\n", "sep=';'"),
        ("y\ts\n0\t0.2\n1\t0.9\n", r"sep='\\t'"),
        ("My study,\ny,s\n0,0.2\n1,0.9\n", "skiprows=1"),
        ('y,s\n0,"0,2"\n1,"0,9"\n', "decimal=','"),
        ("y,s\n0,20%\n1,90%\n", "rstrip"),
        ("y,s\n0,<0.1\n1,0.9\n", "position 0 has '<0.1'"),
        ("y,S,S \n0,0.2,1\n1,0.9,0\n", "could be any"),
    ],
)
def test_a_misread_sheet_names_the_fix(text, fix):
    with pytest.raises(ValueError, match=fix):
        cmx.sweep("y", "s", data=read(text))


@pytest.mark.parametrize("fetch", ["df", "pl", "to_arrow_table"])
@pytest.mark.parametrize("cases", ["COUNT(*)", "SUM(1)"])
def test_a_group_by_gives_what_the_rows_give(fetch, cases):
    generator = np.random.default_rng(0)
    actual = generator.integers(2, size=500)
    score = (generator.normal(actual) * 4).round() / 4
    results = pd.DataFrame({"actual": actual, "predicted": score > 0.5, "score": score})
    database = duckdb.connect()
    database.register("results", results)

    def grouped(column):
        query = f"SELECT actual, {column}, {cases} AS n FROM results GROUP BY actual, {column}"
        return getattr(database.sql(query), fetch)()

    cm = cmx.confusion_matrix("actual", "predicted", counts="n", data=grouped("predicted"))
    assert cm.tolist() == pd.crosstab(actual, results.predicted).to_numpy().tolist()
    assert cm.interval("f1") == cmx.confusion_matrix(actual, results.predicted).interval("f1")
    sw, whole = (
        cmx.sweep("actual", "score", counts="n", data=grouped("score")),
        cmx.sweep(actual, score),
    )
    pd.testing.assert_frame_equal(sw.to_frame(), whole.to_frame())
    assert sw.interval().low == pytest.approx(whole.interval().low)
