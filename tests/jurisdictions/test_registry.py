"""A country that an installed package registers is read and checked, with no change to citeground."""

import json
import os
import subprocess
import sys

import pytest

ATLANTIS = """
import re

from citeground.jurisdictions.country import Country, Jurisdiction
from citeground.jurisdictions.impossibility import impossible
from citeground.model.citation import Citation, Kind

CASE = re.compile(r"(?P<name>\\w+ against \\w+) <(?P<address>Tablet (?P<year>\\d+)/\\d+)>")


def scan(text, as_of, catalog):
    return [
        Citation(
            key=f"at:{found['address']}", kind=Kind.CASE, jurisdiction="at", text=found["address"],
            start=found.start("address"), end=found.end("address"), name=found["name"], year=int(found["year"]),
        )
        for found in CASE.finditer(text)
    ]


def impossibilities(citation, today):
    if citation.year > 2000:
        yield impossible(f"Atlantis had sunk by {citation.year}", "check the year")


COUNTRY = Country(
    might_cite=lambda text: "<Tablet" in text,
    jurisdiction=lambda: Jurisdiction(scan=scan, label=lambda cited: cited.text, impossibilities=impossibilities),
)
"""
PROGRAM = """
import json, sys
from datetime import date, timedelta

import citeground

ARCHIVE = citeground.Provenance(id="archive", title="The archive", origin="", as_of=date.today(), may_accuse=True)
HELD = citeground.Case(keys=("at:Tablet 1990/7",), names=("Triton against Nereus",), source=ARCHIVE, year=1990)


class Archive:
    name, lifetime = "archive", timedelta(days=1)

    def question(self, query):
        return query.key

    def answer(self, questions):
        return [citeground.Answer(key, [HELD] if key in HELD.keys else []) for key in questions]


report = citeground.Checker(corpus="corpus", sources=[Archive()]).check(sys.argv[1], forum="S.D.N.Y.")
citeground.render(report, "html")
print(json.dumps([[each.jurisdiction, each.verdict, *(f.rule for f in each.findings)] for each in report.citations]))
"""


@pytest.fixture
def installed(tmp_path):
    def run(module, *arguments):
        (tmp_path / "atlantis.py").write_text(module)
        (about := tmp_path / "atlantis-1.0.dist-info").mkdir()
        (about / "METADATA").write_text("Metadata-Version: 2.1\nName: atlantis\nVersion: 1.0\n")
        (about / "entry_points.txt").write_text("[citeground.countries]\nat = atlantis:COUNTRY\n")
        path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
        command, settings = [sys.executable, *arguments], os.environ | {"PYTHONPATH": path}
        return subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True, input="x")

    return run


def test_a_registered_country_gets_every_verdict(installed):
    text = (
        "Triton against Nereus <Tablet 1990/7>; Doris against Glaucus <Tablet 1990/7>; "
        "Doris against Glaucus <Tablet 1991/2>; Thetis against Proteus <Tablet 2010/1>; Hanna v. Plumer, 380 U.S. 460."
    )
    done = installed(ATLANTIS, "-c", PROGRAM, text)
    assert done.stderr == ""
    assert json.loads(done.stdout) == [
        ["at", "verified"],
        ["at", "suspect", "name-mismatch"],
        ["at", "unchecked", "not-covered"],
        ["at", "wrong", "impossible-citation"],
        ["us", "verified"],
    ]


def test_a_country_that_cannot_be_loaded_is_named(installed):
    done = installed("raise ImportError('no tides')", "-m", "citeground", "check", "-")
    assert (done.returncode, "the country at could not be loaded" in done.stderr) == (2, True)
