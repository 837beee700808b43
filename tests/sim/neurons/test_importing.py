"""A table gives the same patterns however it was saved, or a message that names the cause."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forethought.sim.errors import InputError
from forethought.sim.neurons.importing import read_patterns
from forethought.sim.neurons.patterns import MAX_PATTERNS, Patterns

CLEAN = """name,length,mass,kind
Anna,5.1,1200,round
Bice,4.9,-980,round
Carla,7,15300.5,long
Dora,6.4,2400,flat
Elsa,6.3,3100,long
"""
ITALIAN = CLEAN.replace(",", ";").replace(".", ",")
RUSSIAN = ITALIAN.replace("name;length;mass;kind", "имя;длина;масса;вид")


def read(text, **options):
    reading = read_patterns(text.encode() if isinstance(text, str) else text, options)
    if reading.problem:
        raise InputError(reading.problem)
    return Patterns.from_data(reading.data)


def as_in_the_table(patterns):
    offset, factor = patterns.scaling.T
    return (offset + factor * np.hstack([patterns.inputs, patterns.targets])).round(9).tolist()


def test_a_clean_table():
    patterns = read(CLEAN)
    assert as_in_the_table(patterns)[1:3] == [[4.9, -980, 0, 0, 1], [7, 15300.5, 0, 1, 0]]
    assert patterns.inputs[1:3].tolist() == [[-1, -1], [1, 1]]
    assert patterns.names.inputs == ["length", "mass"]
    assert patterns.names.targets == ["flat", "long", "round"]
    assert patterns.names.patterns[:2] == ["Anna", "Bice"]
    assert not patterns.testing.any()


SAVED = {
    "italian": ITALIAN.replace("length", "età").encode("cp1252"),
    "russian": RUSSIAN.encode("cp1251"),
    "unicode text": RUSSIAN.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title and note": f"Misure, maggio 2020;;;\n;;;\n{ITALIAN}\nFonte: noi\n",
    "separator hint": f"sep=;\n{ITALIAN}",
    "empty rows and columns": "\n".join(f";{line};\n;;;;;" for line in ITALIAN.split()),
    "no header": CLEAN.split("\n", 1)[1],
    "units": CLEAN.replace("kind\n", "kind\n-,cm,g,-\n"),
    "total": f"{CLEAN}Total,29.7,21020.5,\n",
    "means": f"{ITALIAN}Totale;29,7;21020,5;\nMedia;5,94;4204,1;long\n",
    "years for titles": CLEAN.replace("length,mass", "2019,2020"),
    "a unit in each cell": re.sub(r"(?<=\d)(?=;\D+\n)", " шт.", RUSSIAN).encode("cp1251"),
    "header again": CLEAN.replace("Dora", "name,length,mass,kind\nDora"),
    "spaces and case": CLEAN.replace(",", " , ").replace("long", "Long.", 1),
    "italian thousands": ITALIAN.replace("15300", "15.300").replace("1200", "1.200"),
    "russian thousands": RUSSIAN.replace("15300", "15\xa0300").encode("cp1251"),
    "english thousands": CLEAN.replace("15300.5", '"$15,300.50"').replace("1200", '"1,200"'),
    "both marks by hand": ITALIAN.replace("4,9", "4.9"),
    "minus and exponent": CLEAN.replace("-980", "−980").replace("2400", "2.4E+03"),
    "numbered rows": "".join(f"{n or 'Id'},{line}\n" for n, line in enumerate(CLEAN.split())),
    "named ids": "".join(f"{n or 'PlantId'},{line}\n" for n, line in enumerate(CLEAN.split())),
    "aligned with spaces": CLEAN.replace(",", "   "),
}


@pytest.mark.parametrize("form", SAVED)
def test_however_it_was_saved(form):
    assert as_in_the_table(read(SAVED[form])) == as_in_the_table(read(CLEAN))


@pytest.mark.parametrize(("words", "page"), [("sì no", "cp1252"), ("да нет", "cp1251")])
def test_yes_and_no_in_a_code_page(words, page):
    yes, no = words.split()
    patterns = read(f"a;b\n{yes};{no}\n{no};{yes}\n{no};{no}\n".encode(page))
    assert as_in_the_table(patterns) == [[1, 0], [0, 1], [0, 0]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0,0,0\n0,1,1\n", [[0, 0, 0], [0, 1, 1]]),
        ("1,5;0\n2,5;1\n", [[1.5, 0], [2.5, 1]]),
        ("x;y\n1,5;2,5\n3,5;4,5\n", [[1.5, 2.5], [3.5, 4.5]]),
        ("n,square\n1,1\n2,4\n3,9\n", [[1, 1], [2, 4], [3, 9]]),
        (",0,1,2\n0,5,6,0\n1,7,8,1\n", [[5, 6, 0], [7, 8, 1]]),
        ("1,2,kind\n5,6,a\n7,8,b\n9,9,b\n8,8,a\n", [[5, 6, 0], [7, 8, 1], [9, 9, 1], [8, 8, 0]]),
        ("name,2019,2020\na,5,6\nb,7,8\nc,9,9\n", [[5, 6], [7, 8], [9, 9]]),
        ("400,450,500,kind\n5,6,7,0\n7,8,9,1\n", [[5, 6, 7, 0], [7, 8, 9, 1]]),
        ("10,20,30,40\n5,6,7,8\n", [[10, 20, 30, 40], [5, 6, 7, 8]]),
        ("1950,2010\n1931,1999\n", [[1950, 2010], [1931, 1999]]),
        ("size,y\nmedia,1\nalta,0\nmedia,1\n", [[1, 1], [0, 0], [1, 1]]),
        ("a;y\n+;-\n-;+\n", [[1, 0], [0, 1]]),
        ("share,y\n50%,0\n12.5%,1\n", [[0.5, 0], [0.125, 1]]),
        ("x,y\n1.234,0\n5,1\n", [[1.234, 0], [5, 1]]),
    ],
)
def test_small_tables(text, rows):
    assert as_in_the_table(read(text)) == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Title\n\n{CLEAN.replace('6.4', '6.4x')}", r"Row 7, column B \('length'\) holds '6.4x'"),
        (CLEAN.replace("6.4", "1e999"), "Row 5, column B .* beyond"),
        (CLEAN.replace("6.4", "6,4"), "Row 5 has 5 cells"),
        (CLEAN.replace("Dora", '"Dora'), "Row 5"),
        ("1,oops,0\n2,3,1\n4,5,0\n", "Row 1, column B holds 'oops'"),
        ("x;y\n1.234;0\n999;1\n", "Row 2, column A .* choose the decimal mark"),
        ("x,y,z\n1,,a\n,4,b\n", "Every row has a gap; leave out column A"),
        ("x,y,source\n1,2,lab\n3,4,lab\n", r"column C \('source'\), is the same in every row"),
        ("x,y\n", "no rows below"),
        ("1\n2\n3\n", "separat|two columns"),
        (" \n", "empty"),
        (b"PK\x03\x04rest", "workbook cannot be opened"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ("1,0\n" * (MAX_PATTERNS + 1), "at most 200,000 rows"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_the_cause_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_corrections():
    assert as_in_the_table(read("x;y\n1.234;0\n999;1\n", decimal="comma"))[0] == [1234, 0]
    for column in ("Length", "b", "2", "[B]"):
        patterns = read(CLEAN, target=column, ignore="mass")
        assert patterns.names.targets == ["length"]
        assert patterns.names.inputs == ["kind: flat", "kind: long", "kind: round"]
    assert len(read(CLEAN, first_row=4, header="no").inputs) == 3
    with pytest.raises(InputError, match="did you mean 'length'"):
        read(CLEAN, target="lenght")


def test_numbered_classes_and_test_rows():
    text = "x,y\n" + "".join(f"{n / 10},{n % 3}\n" for n in range(30))
    patterns = read(text, test_share="0,2")
    assert patterns.targets[patterns.testing].sum(axis=0).tolist() == [2, 2, 2]
    assert read(text, target_kind="quantity").targets[:3].tolist() == [[0], [0.5], [1]]
    assert read("x,y,use\n1,0,train\n2,1,Test\n3,1,\n").testing.tolist() == [False, True, False]


@pytest.mark.parametrize("words", ["train val", "addestramento verifica", "Обучение Тест"])
def test_the_column_that_marks_tests_is_neither_input_nor_target(words):
    training, testing = words.split()
    patterns = read(f"x;y;use\n1;0;{training}\n2;1;{testing}\n3;1;{training}\n")
    assert patterns.testing.tolist() == [False, True, False]
    assert (patterns.names.inputs, patterns.names.targets) == (["x"], ["y"])


def test_classes_may_be_numbered_and_lettered():
    patterns = read("x,stage\n1,1\n2,2\n3,3a\n4,1\n", target_kind="classes")
    assert patterns.names.targets == ["1", "2", "3a"]


def test_whatever_was_left_out_is_named():
    summary = read_patterns(SAVED["title and note"].encode(), {}).preview["summary"]
    assert "Not inputs: name. Skipped around the table: rows 1, 10." in summary


@settings(max_examples=300, derandomize=True)
@given(st.text('01.,;\t\n\n"a -%e', max_size=40))
def test_any_text_gives_sound_patterns_or_a_message(text):
    reading = read_patterns(text.encode(), {})
    assert bool(reading.problem) != bool(reading.data)
    if reading.data:
        assert len(Patterns.from_data(reading.data).inputs) <= text.count("\n") + 1
