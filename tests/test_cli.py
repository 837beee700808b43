import csv
import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

import forethought
from forethought import cli
from tests.serving import COMMAND, eventually


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs a command line in this process, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["forethought", *line.split()])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return ending.value.code or 0, *capsys.readouterr()

    return run


def read_csv(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def test_json_matches_python(command):
    status, out, errors = command("run World --seed 7 --steps 300 --set Mode=Learning --json")
    simulation = forethought.run("world", seed=7, steps=300, mode="learning")
    result = json.loads(out)
    assert (status, errors) == (0, "")
    assert (result["model"], result["seed"], result["step"]) == ("world", 7, 300)
    assert (result["hash"], result["stopped"]) == (simulation.hash, None)
    assert result["metrics"]["agent_steps"] == simulation.metrics["agent_steps"]
    assert result["seconds"] > 0


def test_scheduled_changes_are_edits_that_a_save_keeps(command, tmp_path):
    line = "run world --steps 30 --at 20:Mode=random --at 10:metabolism=2 --json --save s"
    by_hand = forethought.run("world", steps=10).change(metabolism=2).advance(10)
    expected = by_hand.change(mode="random").advance(10).hash
    assert json.loads(command(line)[1])["hash"] == expected
    assert forethought.load(tmp_path / "s").seek(0).seek(30).hash == expected
    for at, cause in [("31:mode=both", "past the end"), ("mode=both", "STEP:NAME=VALUE")]:
        status, _, errors = command(f"study world --steps 30 --at {at} --out o")
        assert (status, cause in errors, (tmp_path / "o").exists()) == (2, True, False)


def test_a_run_ends_at_its_own_stop_rule(command, tmp_path):
    line = "run world --steps 1000000 --set mode=random --json --csv h.csv --every 1000"
    result = json.loads(command(line)[1])
    assert result["stopped"] == "extinct"
    steps = [int(row["step"]) for row in read_csv(tmp_path / "h.csv")]
    assert steps == [*range(0, result["step"], 1000), result["step"]]


def test_csv_has_every_step_and_resume_goes_on(command, tmp_path):
    command("run world --steps 2500 --csv whole.csv")
    command("run world --steps 1000 --save part")
    _, out, _ = command("resume part --steps 1500 --csv resumed.csv --save part")
    rows = read_csv(tmp_path / "whole.csv")
    assert [int(row["step"]) for row in rows] == list(range(2501))
    assert read_csv(tmp_path / "resumed.csv") == rows
    assert forethought.run("world", steps=2500).hash in out
    assert forethought.load(tmp_path / "part").step == 2500


def test_weights_are_those_of_python(command, tmp_path):
    command("run world --steps 30 --weights weights.csv")
    written = read_csv(tmp_path / "weights.csv")
    expected = forethought.run("world", steps=30).weights
    last = list(expected[0])[-1]
    assert list(written[0]) == list(expected[0])
    assert [float(row[last]) for row in written] == [row[last] for row in expected]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run wrld", "did you mean 'world'"),
        ("run world --set colour=red", "'colour'"),
        ("run world --set size=100000", "'size'"),
        ("run world --set mode=fast", "'mode'"),
        ("run world --set mode", "NAME=VALUE"),
        ("run world --seed -1", "'seed'"),
        ("run world --steps many", "--steps"),
        ("run world --sped 3", "--sped"),
        ("run world --save no/such/folder", "no folder"),
        ("run world --save a --csv a", "both name"),
        ("run world --csv a --weights ./a", "--csv and --weights both name"),
        ("resume missing", "missing: No such file"),
        (f"resume {__file__}", "not a Forethought save file"),
        ("serve --limit rnus=3", "did you mean 'runs'"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(command, line, cause):
    status, out, errors = command(line)
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert cause in errors


def test_describe_lists_parameters_and_metrics(command):
    _, out, _ = command("describe rooms")
    assert "lobectomy" in out
    assert "unseen_intro" in out


def test_help_imports_nothing_heavy():
    code = "import sys, forethought.cli; print({'numpy', 'flask', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    line = [*COMMAND, "run", "world", "--steps", "3000", "--json"]
    env, shown = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=terminal, env=env) as process:
        os.close(terminal)
        with suppress(OSError):
            while text := os.read(screen, 4096):
                shown += text
        assert json.load(process.stdout)["step"] == 3000
    assert b"3000/3000" in shown


def test_ctrl_c_keeps_what_was_computed(tmp_path):
    options = ["--set", "stop=never", "--steps", "10000000", "--save", "run", "--csv", "h.csv"]
    with subprocess.Popen([*COMMAND, "run", "rooms", *options], cwd=tmp_path) as process:
        eventually(lambda: (tmp_path / "h.csv").exists() and (tmp_path / "h.csv").stat().st_size)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert forethought.load(tmp_path / "run").step == int(read_csv(tmp_path / "h.csv")[-1]["step"])


def test_a_table_gives_one_hash_in_a_run_a_resumed_run_and_a_study(command, tmp_path):
    table = tmp_path / "t.csv"
    table.write_text("x;y;kind\n0;0,5;a\n1;0,1;b\n2;0,9;a\n3;0,2;b\n")
    expected = forethought.run("neurons", patterns=table, reading={"target": "y"}, steps=9).hash
    options = "neurons --patterns t.csv --target y"
    assert "y" in command(f"run {options} --steps 4 --save half")[2]
    assert json.loads(command("resume half --steps 5 --json")[1])["hash"] == expected
    command(f"study {options} --seeds 1 --steps 9 --workers 1 --out s")
    assert read_csv(tmp_path / "s/results.csv")[0]["hash"] == expected
    assert "would overwrite" in command(f"run {options} --csv t.csv")[2]
    assert "task=table" in command(f"run {options} --set task=xor")[2]
    table.write_text("x;y;kind\n0;0,6;a\n1;0,1;b\n2;0,9;a\n3;0,2;b\n")
    assert "different study" in command(f"study {options} --seeds 1 --steps 9 --out s")[2]


def test_a_trained_network_scores_and_answers_tables(command, tmp_path):
    rows = "".join(f"{n},{'cat' if n < 20 else 'dog'}\n" for n in range(60))
    (tmp_path / "t.csv").write_text(f"size,kind\n{rows}?,cat\n")
    (tmp_path / "new.csv").write_text("size\n3\n70\n")
    _, printed, told = command("run neurons --patterns t.csv --steps 50 --save s --predictions p")
    assert "Left out for gaps: 1 row" in told
    assert "always guessing “dog” gets 67%" in printed
    assert read_csv(tmp_path / "p")[0]["predicted kind"] == "cat"
    assert json.loads(command("resume s --steps 0 --json")[1])["scores"][0]["test"] > 0.9
    assert "2 of 2" in command("predict s new.csv --out answers")[2]
    assert [row["predicted kind"] for row in read_csv(tmp_path / "answers")] == ["cat", "dog"]
    assert "would overwrite" in command("predict s new.csv --out new.csv")[2]
    assert "no predictions" in command("run world --predictions p")[2]
