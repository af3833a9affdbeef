import ast
import csv
import json
import pickle
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from string import Formatter

import pytest

import citeground
from citeground.checks.table import CHECKS
from citeground.corpus.sources.rada.notes import NOUNS
from citeground.guard.messages import data_file
from citeground.model.authority import TextKind
from citeground.model.document import ASIDES, Document
from citeground.model.errors import CitegroundError
from citeground.model.finding import Verdict
from citeground.model.history import RevisionKind, TreatmentKind
from citeground.model.language import catalogue, instrument, local, phrase, plural, speaking, stored
from citeground.reports import render
from citeground.reports.recognising import is_report

PACKAGE = Path(citeground.__file__).parent
EXAMPLE = (Path(__file__).parents[2] / "examples" / "ua_claim.md").read_text(encoding="utf-8")
DAY = date(2026, 1, 15)
MAKERS = {"confirmed", "contradicted", "noted", "unknown", "skipped", "impossible", "doubtful", "inconsistent"}
MAKERS |= {"binding", "persuasive"}


@pytest.fixture(scope="module")
def nodes():
    sources = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    speaking_ones = (path for path, text in sources.items() if re.search(r"language|Observation|impossibility", text))
    return [
        (path, node)
        for path in speaking_ones
        for node in ast.walk(ast.parse(sources[path]))
        if isinstance(node, ast.Call | ast.Assign)
    ]


def called(node):
    return getattr(node.func, "id", None) or getattr(node.func, "attr", "") if isinstance(node, ast.Call) else ""


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def has_words(template):
    return bool(re.search("[A-Za-z“]", re.sub(r"\{.*?\}", "", template)))


def causes_in(database):
    """The templates of what began or ended each period."""
    rows = list(database.execute("SELECT DISTINCT started_by, ended_by FROM act"))
    for (periods,) in database.execute("SELECT DISTINCT periods FROM provision WHERE periods IS NOT NULL"):
        rows += [period[2:] for period in json.loads(periods)]
    return (instrument(cause).template for row in rows for cause in row if cause)


def stored_values():
    titles = set()
    for store in PACKAGE.glob("corpus/builtin/*.sqlite"):
        with closing(sqlite3.connect(f"{store.as_uri()}?immutable=1", uri=True)) as database:
            titles |= {title for (title,) in database.execute("SELECT title FROM source")}
            if store.stem == "ua":
                causes = set(causes_in(database))
    checks = {check.name for check in CHECKS} - {"identity", "in_force", "parallel", "treatment", "plausibility"}
    return {
        *titles,
        *(f"{noun} {{n1}}" for noun in NOUNS.values()),
        *causes,
        *checks,
        *ASIDES,
        *Verdict,
        *RevisionKind,
        *TreatmentKind,
        *TextKind,
    }


def test_every_message_has_a_translation(nodes):
    given = (node.args[called(node) == "plural"] for _, node in nodes if called(node) in ("phrase", "say", "plural"))
    templates = {each.value for each in given if isinstance(each, ast.Constant)}
    for page in PACKAGE.glob("reports/templates/*.html"):
        templates |= set(re.findall(r'say\("([^"]+)"', page.read_text(encoding="utf-8")))
    templates |= {*data_file("messages").values(), *stored_values()}
    assert len(templates) > 600
    assert {each for each in templates if has_words(each)} - catalogue("uk").keys() == set()


def test_a_translation_has_the_fields_of_its_template():
    for template, translation in catalogue("uk").items():
        forms = [translation] if isinstance(translation, str) else translation
        assert len(forms) in (1, 3), template
        assert all(fields(form) == fields(template) for form in forms), template


def test_no_check_words_a_finding_outside_the_catalogue(nodes):
    def is_bare(value):
        if isinstance(value, ast.Tuple):
            return any(map(is_bare, value.elts))
        if isinstance(value, ast.IfExp):
            return is_bare(value.body) or is_bare(value.orelse)
        return isinstance(value, ast.JoinedStr) or (
            isinstance(value, ast.Constant) and has_words(str(value.value or ""))
        )

    def words_of(node):
        if isinstance(node, ast.Assign):
            return [node.value] * bool(re.match(r"\(?(fact|advice)\b", ast.unparse(node.targets[0])))
        return node.args * (called(node) in MAKERS)

    of_checks = ((path, node) for path, node in nodes if {"checks", "jurisdictions"} & set(path.parts))
    assert [f"{path.name}:{node.lineno}" for path, node in of_checks if any(map(is_bare, words_of(node)))] == []


@pytest.mark.parametrize(
    ("count", "noun"), [(1, "рік"), (3, "роки"), (5, "років"), (11, "років"), (21, "рік"), (112, "років")]
)
def test_a_noun_agrees_with_its_number(count, noun):
    with speaking("uk"):
        assert local(plural(" ({count} year old)", " ({count} years old)", count)) == f" ({count} {noun} тому)"


def test_a_phrase_is_english_until_it_is_shown_even_in_another_process():
    words = pickle.loads(pickle.dumps(phrase("in force on {day}", day=DAY)))
    with speaking("uk"):
        assert (words, local(words)) == ("in force on 2026-01-15", "норма чинна на 15.01.2026")
    assert local(words) == words


def test_stored_names_are_translated_and_a_users_words_are_not():
    with speaking("uk"):
        assert local(instrument("Law 720-IX or 901-VIII")) == "Закон № 720-IX або 901-VIII"
        cause = instrument("repealed by Law 4196-IX of 2025-01-09")
        assert local(cause) == "на підставі Закону № 4196-IX від 09.01.2025"
        assert local(instrument("repealed by {my} order 7")) == "repealed by {my} order 7"
        assert local(stored("my {own} list")) == "my {own} list"
        assert local(phrase("Note: {message}", message="not found")) == "Примітка: not found"


@pytest.fixture(scope="module")
def report():
    more = (
        "\n\nДив. ст. 9999 ЦК України, ст. 173 ГК України, ч. 99 ст. 625 ЦК України та рішення КСУ № 99-рп/2023. "
        "У постанові Великої Палати Верховного Суду від 04.07.2016 у справі № 310/11534/13-ц сказано: "
        "«право кредитодавця нараховувати проценти припиняється після спливу строку кредитування»."
    )
    document = replace(Document.from_text(EXAMPLE + more), source="позов")
    return {each: citeground.check(document, as_of=DAY, forum="ВС", language=each) for each in ("en", "uk")}


@pytest.mark.parametrize("format", ["text", "html", "csv"])
def test_a_ukrainian_report_has_no_english(report, format):
    shown = render(report["uk"], format)
    if format == "html":
        labels = re.findall(r'(?:title|aria-label)="([^"]*)"', shown)
        shown = " ".join([re.sub(r"(?s)<style>.*?</style>|<code>.*?</code>|<[^>]*>|&\w+;", " ", shown), *labels])
    elif format == "csv":
        prose = "findings", "authority", "weight", "checks", "risk"
        shown = " ".join(row[column] for row in csv.DictReader(shown.splitlines()) for column in prose)
    shown = re.sub(r"https://\S+|\[[a-z-]+\]|--[a-z]+|pull-list|citeground", "", shown)
    assert "не перевірено" in shown.lower()
    assert set(re.findall(r"[A-Za-z]*[a-z]{2,}", shown)) == set()


def test_only_the_messages_of_the_json_change(report):
    def read(language):
        def without_messages(fields):
            return {name: value for name, value in fields.items() if name != "message"}

        return json.loads(render(report[language], "json"), object_hook=without_messages)

    assert read("uk") == read("en")
    assert render(report["uk"], "json") != render(report["en"], "json")


def test_an_unknown_language_is_refused():
    with pytest.raises(CitegroundError, match="one of en, uk"):
        citeground.check("ст. 625 ЦК України", language="ua")


def test_the_guards_findings_follow_the_question():
    guard, answer = citeground.Guard(), "Див. ст. 9999 ЦК України."
    for question, words in ("Який строк давності?", "такої норми немає"), ("What is the limit?", "There is no"):
        assert words in guard.check_output(answer, question=question).objections[0].finding.message


def test_a_ukrainian_text_report_is_known_for_a_report(report, tmp_path):
    (path := tmp_path / "звіт.txt").write_text(render(report["uk"]), encoding="utf-8")
    assert is_report(path)
