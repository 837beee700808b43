"""The examples on the general pages run as written. The models' pages hold long studies."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/headless.md",
        "docs/studies.md",
        "docs/tables.md",
        "docs/your-own-model.md",
    ],
)
def test_examples_run(page, tmp_path):
    examples = re.findall(r"```(sh|python)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    for name, code in re.findall(
        r"```python (\S+)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL
    ):
        (tmp_path / name).write_text(code)
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, code in examples:
        interpreter = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}[language]
        assert subprocess.check_output([*interpreter, code], cwd=tmp_path, env=env)


def test_links_lead_somewhere():
    links = [(p, link) for p in PAGES for link in re.findall(r"\]\(([^)#:]+)[)#]", p.read_text())]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
