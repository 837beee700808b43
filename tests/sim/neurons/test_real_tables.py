"""Tables as people have them: with gaps, row names and notes, in workbooks and in frames."""

import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

import forethought
from forethought.sim.errors import InputError
from forethought.sim.neurons.importing import read_patterns
from tests.sim.neurons.test_importing import CLEAN, as_in_the_table, read


def preview(text, **options):
    return read_patterns(text.encode(), options).preview


@pytest.mark.parametrize("gap", ["", "NA", "?", "NaN", "nan", "#N/A", "-", "."])
@pytest.mark.parametrize("cell", ["5.1", "2400", "flat"])
def test_a_row_with_a_gap_is_left_out_counted_and_marked(gap, cell):
    lines = CLEAN.split()
    row = next(number for number, line in enumerate(lines, 1) if cell in line)
    without = "\n".join(line for line in lines if cell not in line)
    assert as_in_the_table(read(CLEAN.replace(cell, gap))) == as_in_the_table(read(without))
    shown = preview(CLEAN.replace(cell, gap))
    assert f"Left out for gaps: 1 row (row {row})." in shown["summary"]
    assert np.compress(shown["leftOut"], shown["rows"]).tolist() == [row]


def test_the_preview_reaches_gaps_far_down():
    shown = preview("x,y\n" + "1,a\n2,b\n" * 20 + "?,a\n")
    assert (shown["rows"][-1], shown["leftOut"][-1], shown["columns"][0]["gaps"]) == (42, True, 1)


@pytest.mark.parametrize("header", ["bird,wing,beak,sex\n", ""])
def test_gaps_in_the_first_row_make_it_neither_units_nor_a_header(header):
    text = f"{header}B1,NA,NA,f\nB2,7,2,f\nB3,8,1,m\nB4,6,3,f\nB5,9,1,m\n"
    assert read(text).names.patterns == ["B2", "B3", "B4", "B5"]
    assert "Left out for gaps: 1 row" in preview(text)["summary"]


def test_a_column_of_mostly_gaps_goes_in_place_of_its_rows():
    text = "x,deck,y,remark\n1,,a,\n2,NA,b,odd\n3,7,a,\n4,8,b,\n5,,a,\n"
    assert read(text).inputs.shape == (5, 1)
    assert "Mostly gaps, so left out: deck, remark." in preview(text)["summary"]
    assert read(text, inputs="deck").inputs.shape == (2, 2)


def test_na_is_a_class_among_codes_or_on_request():
    codes = "market,won\nNA,yes\nEU,no\nSA,yes\nNA,no\nEU,no\n"
    assert read(codes).names.inputs == ["market: EU", "market: NA", "market: SA"]
    assert "Read as a class, not a gap: NA in market." in preview(codes)["summary"]
    assert len(read(codes, na_is_gap="market", inputs="market").inputs) == 3
    words = codes.replace("EU", "Europe")
    assert (len(read(words).inputs), len(read(words, na_is_class="market").inputs)) == (3, 5)
    assert preview(words)["columns"][0]["questions"][0]["label"] == "NA is a class"


def test_letter_case_counts_if_it_is_all_there_is_or_on_request():
    text = "x,genes\n1,BB\n2,Bb\n3,bb\n4,BB\n5,bb\n"
    assert read(text).names.targets == ["BB", "Bb", "bb"]
    text += "6,CC\n"
    assert "Read as one class: BB = Bb = bb." in preview(text)["summary"]
    assert read(text, match_case="genes").names.targets == ["BB", "Bb", "CC", "bb"]


@pytest.mark.parametrize("separator", " ,\t")
def test_row_names_without_a_title(separator):
    text = '"u" "v" "w"\n"1" 5 2 "p"\n"2" 6 1 "q"\n"3" 3 5 "p"\n'.replace(" ", separator)
    assert (read(text).names.inputs, read(text).names.patterns) == (["u", "v"], ["1", "2", "3"])


def test_names_in_the_last_column_are_not_the_target():
    text = "moons,kind,planet\n0,rock,Venus\n95,gas,Jupiter\n2,rock,Mars\n146,gas,Saturn\n"
    assert read(text).names.patterns[0] == "Venus"
    assert "To predict: kind (gas, rock)." in preview(text)["summary"]


def test_a_stray_note_is_left_out_or_can_be():
    padded = CLEAN.replace("\n", ",\n").replace("flat,", "flat,check this")
    assert as_in_the_table(read(padded)) == as_in_the_table(read(CLEAN))
    ragged = CLEAN.replace("flat", "flat,check this")
    assert preview(ragged)["columns"][-1]["letter"] == "E"
    with pytest.raises(InputError, match=r"Row 5 has 5 cells.*leave out column E"):
        read(ragged)
    assert as_in_the_table(read(ragged, ignore="E")) == as_in_the_table(read(CLEAN))


def test_any_column_can_mark_tests():
    patterns = read("x,held,y\n1,0,a\n2,1,b\n3,0,b\n", tests="held")
    assert (patterns.testing.tolist(), patterns.names.inputs) == ([False, True, False], ["x"])


@pytest.mark.parametrize(("rows", "tests"), [(49, 0), (50, 13), (200, 50)])
def test_a_quarter_is_kept_for_testing_if_it_can_be_spared(rows, tests):
    text = "x,y\n" + "".join(f"{n},{'ab'[n % 2]}\n" for n in range(rows))
    assert (read(text).testing.sum(), read(text, test_share=0).testing.sum()) == (tests, 0)


def test_test_rows_have_no_say_in_the_scaling_and_are_not_clipped():
    patterns = read("x,y,use\n0,10,train\n2,30,train\n1,15,train\n6,50,test\n")
    assert patterns.inputs.ravel().tolist() == [-1, 1, 0, 5]
    assert patterns.targets.ravel().tolist() == [0, 1, 0.25, 2]


def workbook(engine="openpyxl", **sheets):
    content = io.BytesIO()
    with pd.ExcelWriter(content, engine=engine) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False, startrow=2, startcol=1)
    return content.getvalue()


@pytest.mark.parametrize("engine", ["openpyxl", "odf"])
def test_a_workbook_opens_at_its_first_table_or_at_the_sheet_chosen(engine):
    other = pd.DataFrame(
        {"x": [1.234, None, 999], "t": ["1,5", "2", "3"], "y": [True, True, False]}
    )
    notes, clean = pd.DataFrame({"Read me": ["hello"]}), pd.read_csv(io.StringIO(CLEAN))
    content = workbook(engine, Notes=notes, Shapes=clean, Other=other)
    assert as_in_the_table(read(content)) == as_in_the_table(read(CLEAN))
    assert as_in_the_table(read(content, sheet="Other")) == [[1.234, 1.5, 1], [999, 3, 0]]
    assert (
        "Left out for gaps: 1 row (row 5)"
        in read_patterns(content, {"sheet": "other"}).preview["summary"]
    )
    assert read_patterns(content, {"sheet": "Notes"}).preview["sheets"] == [
        "Notes",
        "Shapes",
        "Other",
    ]
    with pytest.raises(InputError, match="did you mean 'Shapes'"):
        read(content, sheet="shaeps")


def test_a_workbook_that_unpacks_to_far_more_than_its_size_is_refused():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (30 << 20))
    with pytest.raises(InputError, match="unpacks to 30 MB"):
        read(content.getvalue())


def test_a_cell_in_the_far_corner_of_a_sheet_does_not_end_the_program():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(content)
    with pytest.raises(InputError, match="too large an area"):
        read(content.getvalue())


def test_frames_give_what_their_file_does(tmp_path):
    text = CLEAN.replace("6.4", "").replace("Anna", '"Anna, Maria"').encode()
    expected = forethought.run("neurons", patterns=text, steps=5)
    frame = pd.read_csv(io.BytesIO(text))
    frames = [frame, frame.set_index("name"), frame.set_axis([9, 3, 4, 7, 1]), pl.read_csv(text)]
    for each in frames:
        run = forethought.run("neurons", patterns=each, steps=5)
        assert (run.hash, run.table_summary) == (expected.hash, expected.table_summary)
        assert run.predict(each) == expected.predict(text)
    study = forethought.study(
        "neurons", out=tmp_path, patterns=frame, seeds=[1], steps=5, workers=1
    )
    assert expected.hash in (study.folder / "results.csv").read_text()
    with pytest.raises(InputError, match="pandas or Polars DataFrame"):
        forethought.run("neurons", patterns=[[1, 2]])
