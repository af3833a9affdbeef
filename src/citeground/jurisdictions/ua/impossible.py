"""What fixed facts say against a Ukrainian citation."""

from collections.abc import Iterator
from datetime import date

from citeground.jurisdictions.impossibility import doubtful, impossible
from citeground.jurisdictions.ua.act_names import is_an_unknown_code
from citeground.jurisdictions.ua.addresses import act_and_article
from citeground.jurisdictions.ua.benches import (
    FORMER_SUPREME_COURT,
    GRAND_CHAMBER,
    HIGH_COURT,
    SUPREME_COURT,
    SUPREME_COURT_BEGAN,
)
from citeground.jurisdictions.ua.decisions import CASE, CONSTITUTIONAL, STRASBOURG
from citeground.jurisdictions.ua.parts import misplaced_tax_points
from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.secondary import secondary_impossibilities
from citeground.model.citation import Citation, Form, Kind
from citeground.model.finding import Rule
from citeground.model.language import phrase
from citeground.model.observation import Observation

_CONSTITUTIONAL_COURT_FIRST_RULED = 1997
_SENATES_FORMED = 2017
# Decisions were marked "-рп" until the Court's new statute of 2017, and no year had more than a few dozen.
_LAST_YEAR_OF_RP = 2016
_MOST_DECISIONS = 60
_STRASBOURG_FIRST_RULED = 1960
_UKRAINE_JOINED_THE_CONVENTION = 1997
# Since 2013 a case is numbered court/serial/year, and keeps that number on every appeal.
# A proceeding's number ends in its year too.
_FILING_YEAR = pattern(r"[0-9]{3}/[0-9]+/(1[3-9]|[2-4][0-9])(?:-[а-я]+)?|[0-9]+-[0-9]+[а-я]+([0-4][0-9])")
_UNKNOWN_CONVOCATION = pattern(r"[0-9]+-([ivx]+)")
_RULING = pattern(r"(?P<serial>[0-9]+)-(?P<type>[а-я]+)(?:\((?P<senate>I+)\))?/(?P<year>[0-9]+)")


def impossibilities(citation: Citation, today: date) -> Iterator[Observation]:
    yield from _objections(citation, today)
    # A provision's only short form is a flattened superscript.
    if citation.kind is not Kind.CASE and citation.form is Form.SHORT:
        article = (citation.key or "").rpartition("/")[2]
        flat = article.replace("-", "")
        yield Observation.contradicted(
            Rule.NOT_FOUND,
            phrase("There is no article {flat}", flat=flat),
            phrase("check that {article} is meant, with its raised figure lost in copying", article=article),
        )


def _objections(citation: Citation, today: date) -> Iterator[Observation]:
    key, year = citation.key or "", citation.year
    if citation.kind is not Kind.CASE:
        yield from _of_provision(key)
        yield from _of_code(citation)
        yield from secondary_impossibilities(citation, today)
        yield from misplaced_tax_points(citation)
        if year and not citation.day and citation.kind is not Kind.REGULATION:
            yield _no_such_day(year)
    elif year and year > today.year:
        yield impossible(phrase("It is dated {year}, which is in the future", year=year), phrase("check the date"))
    elif citation.day and (citation.day - today).days > 1:  # It may be tomorrow in Kyiv.
        yield impossible(
            phrase("It is dated {day}, which is in the future", day=citation.day), phrase("check the date")
        )
    elif year and not citation.day and key.startswith((CASE, CONSTITUTIONAL)):
        yield _no_such_day(year)
    elif key.startswith(CASE):
        yield from _of_a_case(key.removeprefix(CASE), citation, today)
    elif key.startswith(CONSTITUTIONAL):
        yield from _of_constitutional_court(key.removeprefix(CONSTITUTIONAL), year, today)
    elif year and citation.court == "echr":
        yield from _of_strasbourg(key.removeprefix(STRASBOURG), citation.name or "", year)


def _no_such_day(year: int) -> Observation:
    fact = phrase("It is dated to a day that the calendar of {year} does not have", year=year)
    return impossible(fact, phrase("check the date"))


def _of_code(citation: Citation) -> Iterator[Observation]:
    name, is_open = citation.name or "", (citation.key or "").startswith("ua:?")
    if is_open and citation.kind is Kind.STATUTE and is_an_unknown_code(name):
        yield doubtful(
            phrase("No code of Ukraine, present or former, is known as «{name}»", name=name),
            phrase("check the name of the act"),
        )


def _of_provision(key: str) -> Iterator[Observation]:
    act, article = act_and_article(key)
    if article == "0":
        yield impossible(phrase("Articles are numbered from 1"), phrase("check the number"))
    convocation = _UNKNOWN_CONVOCATION.fullmatch(act)
    if convocation and convocation[1] not in ("i", "ii", "xiii"):
        yield doubtful(
            phrase("No convocation of the Rada numbered its laws -{convocation}", convocation=convocation[1].upper()),
            phrase("check the number"),
        )


def _of_a_case(number: str, citation: Citation, today: date) -> Iterator[Observation]:
    year, day, court = citation.year, citation.day, citation.court
    filing = _FILING_YEAR.fullmatch(number)
    filed = 2000 + int(filing[1] or filing[2]) if filing else None
    if filed and filed > today.year:
        yield doubtful(
            phrase("The number says that the case was filed in {filed}", filed=filed), phrase("check the number")
        )
    elif filed and year and year < filed:
        yield doubtful(
            phrase("A case filed in {filed} cannot have been decided in {year}", filed=filed, year=year),
            phrase("check both"),
        )
    elif day and day < SUPREME_COURT_BEGAN and court == GRAND_CHAMBER:
        yield doubtful(
            phrase("The Grand Chamber did not exist on {day}", day=day), phrase("check the date and the court")
        )
    elif day and day < SUPREME_COURT_BEGAN and court == SUPREME_COURT:
        fact = phrase("The Supreme Court and its cassation courts did not exist on {day}", day=day)
        yield doubtful(fact, phrase("check the date, and whether the Supreme Court of Ukraine is meant"))
    elif (
        court in (FORMER_SUPREME_COURT, HIGH_COURT) and (last := max(year or 0, filed or 0)) > SUPREME_COURT_BEGAN.year
    ):
        fact = phrase("That court stopped hearing cases in December 2017, so it gave no ruling in {last}", last=last)
        yield doubtful(fact, phrase("check the date, and whether the Supreme Court is meant"))


def _of_constitutional_court(number: str, dated: int | None, today: date) -> Iterator[Observation]:
    ruling = _RULING.fullmatch(number)
    if not ruling:
        return
    year = int(ruling["year"]) + (1900 if len(ruling["year"]) == 2 else 0)
    if not _CONSTITUTIONAL_COURT_FIRST_RULED <= year <= today.year:
        yield impossible(
            phrase("The Constitutional Court gave no decision in {year}", year=year), phrase("check the number")
        )
    elif ruling["senate"] and (year < _SENATES_FORMED or ruling["senate"] == "III"):
        yield impossible(
            phrase("The Constitutional Court had no Senate {senate} in {year}", senate=ruling["senate"], year=year),
            phrase("check the number"),
        )
    elif ruling["type"] == "рп" and not ruling["senate"] and year > _LAST_YEAR_OF_RP:
        yield doubtful(
            phrase('Decisions after {last_year_of_rp} are marked "-р", not "-рп"', last_year_of_rp=_LAST_YEAR_OF_RP),
            phrase("check the number"),
        )
    elif ruling["type"] in ("р", "рп") and int(ruling["serial"]) > _MOST_DECISIONS:
        yield doubtful(
            phrase("The Court has never given {serial} decisions in a year", serial=ruling["serial"]),
            phrase("check the number"),
        )
    elif dated and dated != year:
        yield doubtful(
            phrase("The number is of {year} but the date is of {dated}", year=year, dated=dated), phrase("check both")
        )


def _of_strasbourg(application: str, name: str, year: int) -> Iterator[Observation]:
    digits = application.rpartition("/")[2]
    lodged = int(digits) + (1900 if int(digits) >= 55 else 2000) if digits else None
    if year < _STRASBOURG_FIRST_RULED:
        yield impossible(
            phrase("The European Court of Human Rights gave no judgment in {year}", year=year), phrase("check the date")
        )
    elif year < _UKRAINE_JOINED_THE_CONVENTION and name.endswith("проти України"):
        yield impossible(
            phrase("Ukraine was not bound by the Convention in {year}", year=year), phrase("check the date")
        )
    elif lodged and year < lodged:
        yield doubtful(
            phrase("An application lodged in {lodged} cannot have been decided in {year}", lodged=lodged, year=year),
            phrase("check both"),
        )
