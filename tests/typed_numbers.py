"""What the rule for typed numbers gives, in Python and on a page alike."""

WHOLE, WEIGHT = {"whole": True}, {"low": -100, "high": 100}
CASES = [
    ("0,5", {}, 0.5),
    (" 0.5 ", {}, 0.5),
    (",5", {}, 0.5),
    ("−1,25", {}, -1.25),
    ("0,125", {}, 0.125),
    ("1.234", {}, 1.234),
    ("1,234", {}, "could be 1234 or 1.234"),
    ("1,234", WEIGHT, 1.234),
    ("1,234.5", {}, 1234.5),
    ("1.234,5", {}, 1234.5),
    ("1 234,5", {}, 1234.5),
    ("1e-3", {}, 0.001),
    ("1,000", WHOLE, 1000),
    ("1.000.000", WHOLE, 1_000_000),
    ("1.000", WHOLE, "could be 1000 or 1"),
    ("3.0", WHOLE, 3),
    ("2,5", WHOLE, "should be a whole number"),
    ("500", WEIGHT, "should be at most 100"),
    ("-500", WEIGHT, "should be at least -100"),
    *((text, {}, "should be a number") for text in ["", "1 5", "1,2,3", "0x10", "nan", "1e999"]),
]
