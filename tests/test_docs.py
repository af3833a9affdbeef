"""The manual's examples run, and say what the product says."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import citeground
from citeground.cli import main
from citeground.model.finding import Rule

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.fixture(autouse=True)
def _beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_readme_shows_real_output():
    report = citeground.render(citeground.check(citeground.read_document("examples/us_brief.md"))).splitlines()
    [shown] = blocks("README.md", "text")
    assert [line for line in shown.splitlines() if line != "..." and line not in report] == []


def test_the_python_examples_run(capsys):
    for code in blocks("README.md", "python") + blocks("docs/checking.md", "python"):
        exec(code, {})
    assert capsys.readouterr().out.startswith("wrong 347 U.S. 483 is Brown")


@pytest.mark.parametrize("command", blocks("docs/checking.md", "sh")[0].splitlines())
def test_the_commands_run(command):
    with pytest.raises(SystemExit) as stop:
        main(shlex.split(command)[1:])
    assert stop.value.code == (1 if " check " in command else 0)


def test_the_table_of_us_keys_is_true():
    table = dict(re.findall(r"^\| `(.+?)` \| `(us:.+?)` \|$", page("docs/us.md"), re.MULTILINE))
    assert len(table) > 15
    assert {written: citeground.extract(written)[0].key for written in table} == table


def test_every_rule_and_public_name_is_documented():
    assert [rule for rule in Rule if f"| `{rule}` |" not in page("docs/rules.md")] == []
    assert [name for name in citeground.__all__ if f"`{name}" not in page("docs/checking.md")] == []
