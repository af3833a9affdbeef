"""What holds for every command."""

import os
import re
import subprocess
import sys
import time
from importlib.metadata import entry_points

import click
import pytest

from citeground import cli
from citeground.cli import progress
from citeground.cli.evaluation.run import run as collect
from citeground.cli.options import Number
from citeground.model.progress import counted
from tests.test_docs import ROOT


def _under(command, path):
    yield " ".join(path), command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _under(command.get_command(context, name), [*path, name])


COMMANDS = dict(_under(cli._commands, [])) | {"eval run": collect}
OPTIONS = [(name, each) for name, own in COMMANDS.items() for each in own.params if isinstance(each, click.Option)]


def exists(example):
    meant = max((each for each in COMMANDS if f"{example} ".startswith(f"{each} ")), key=len, default=None)
    known = {"--help", *(flag for own, option in OPTIONS if own == meant for flag in option.opts)}
    return meant and set(re.findall(r"--[a-z-]+", example)) <= known


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "mcp"])
def test_each_help_has_an_example_whose_options_exist(run, name):
    examples = re.findall(rf"(?m)^ +citeground ({name}.*)", run(*name.split(), "--help").out.partition("Example")[2])
    assert examples
    assert [example for example in examples if not exists(example)] == []


def test_every_command_in_the_manual_exists_with_its_options():
    pages = "\n".join(path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    parts = pages.split("```")
    shown = re.findall(r"(?m)(?:^|bin/)citeground ([a-z][^&\n]*)", "\n".join(parts[1::2]))
    shown += re.findall(r"`citeground ([a-z][^`]*)`", " ".join(parts[::2]))
    assert len(shown) > 60
    assert [command for command in shown if not exists(command)] == []


def test_an_option_has_one_short_form_everywhere():
    assert {tuple(each.opts) for _, each in OPTIONS if each.name in ("output", "limit")} == {
        ("--output", "-o"),
        ("--limit", "-n"),
    }


@pytest.mark.parametrize("written", ["nan", "-1", "two", ""])
def test_every_numeric_option_refuses_what_is_no_number_in_its_range(run, written):
    numeric = [(name, each.opts[0]) for name, each in OPTIONS if isinstance(each.type, Number)]
    assert len(numeric) > 30
    for name, flag in numeric:
        status, _, err = run(*name.split(), f"{flag}={written}")
        assert status == 2
        assert re.fullmatch(f"citeground: .*{flag}.* is not a (whole )?number .*\nciteground: see .*\n", err)


@pytest.mark.parametrize(("typed", "meant"), [("chek", "check"), ("brief.pdf", "check brief.pdf")])
def test_a_mistyped_command_is_guessed(run, typed, meant):
    status, _, err = run(typed)
    assert (status, f"try `citeground {meant}`" in err) == (2, True)


def test_help_and_errors_in_cyrillic_can_be_piped_under_a_western_code_page():
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "citeground", "ask", "--help"]
    done = subprocess.run(command, env=western, capture_output=True, check=True)
    assert "спадщину" in done.stdout.decode()
    failed = subprocess.run([*command[:3], "check", "позов.pdf"], env=western, capture_output=True)
    assert "позов.pdf" in failed.stderr.decode()


def test_ctrl_c_while_the_command_loads_is_quiet():
    [script] = entry_points(group="console_scripts", name="citeground")
    program = f"""
import sys

class Interrupting:
    def find_spec(self, name, *_):
        if name == "citeground.model":
            raise KeyboardInterrupt

sys.meta_path.insert(0, Interrupting())
from {script.module} import {script.attr} as main
main()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")


@pytest.mark.parametrize(("is_terminal", "seconds", "is_shown"), [(True, 2, True), (True, 0, False), (False, 2, False)])
def test_only_a_slow_stage_on_a_terminal_gets_a_bar(monkeypatch, capsys, is_terminal, seconds, is_shown):
    clock = [0]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    with progress.showing_slow_stages():
        for _ in counted("Recognising scanned pages", range(3), 3):
            clock[0] += seconds
    err = capsys.readouterr().err
    assert ("recognising scanned pages" in err and "100%" in err) if is_shown else not err
