"""A model lives in its own three folders, and nothing else names it."""

import re

import pytest

from forethought.runs.registry import MODELS
from scripts.page_types import page_types

FOLDERS = ("server", "static", "templates")


@pytest.mark.parametrize("model", list(MODELS))
def test_shared_code_names_no_model(model, pytestconfig):
    root, word = pytestconfig.rootpath, re.compile(rf"\b{model}\b", re.IGNORECASE)
    shared = [
        path.relative_to(root)
        for folder in FOLDERS
        for path in (root / folder).rglob("*")
        if path.suffix in (".py", ".js", ".ts", ".css", ".html")
        and not {"vendor", *MODELS} & set(path.relative_to(root).parts)
    ]
    assert len(shared) > 100
    assert [path for path in shared if word.search((root / path).read_text("utf-8"))] == []

    imports = re.compile(rf"""(from \.*(forethought\.sim\.)?{model}\b|["'/]{model}/)""")
    others = [
        path
        for other in MODELS.keys() - {model}
        for folder in ("server/sim", "static", "templates")
        for path in (root / folder / other).rglob("*")
        if path.suffix in (".py", ".js", ".css", ".html")
        and imports.search(path.read_text("utf-8"))
    ]
    assert others == []


def test_the_pages_types_are_current():
    stale = [path for path, text in page_types().items() if path.read_text("utf-8") != text]
    assert stale == [], "Run `make types`"
