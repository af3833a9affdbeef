"""What the history of the EU's courts and the length of its treaties rule out."""

from collections.abc import Iterator
from datetime import date

from citeground.jurisdictions.eu.addresses import ACT, CASE_NUMBER, ECLI, ECR, TREATY, court_name, year_lodged
from citeground.jurisdictions.eu.cases import COURTS
from citeground.jurisdictions.eu.names import NAMED_ACTS
from citeground.jurisdictions.impossibility import doubtful, impossible
from citeground.model.citation import Citation
from citeground.model.language import phrase
from citeground.model.observation import Observation

# The General Court sat as the Court of First Instance until 2009, under the same letter.
_FIRST_YEAR = {"C": 1953, "T": 1989, "F": 2005}
_LAST_YEAR = {"F": 2016}
_MOST_CASES = 2500
"""About twice as many as any of the courts has registered in a year."""
_LAST_PRINTED_REPORTS = 2012
"""The printed reports end with 2011, but citations of 2012 were written in the expectation of more."""


def impossibilities(citation: Citation, today: date) -> Iterator[Observation]:
    key = citation.key or ""
    if (act := ACT.fullmatch(key)) and int(act["year"]) > today.year:
        yield impossible(
            phrase("No act has been numbered in {year} yet", year=act["year"]),
            phrase("check the number"),
            year=int(act["year"]),
        )
    elif (treaty := TREATY.fullmatch(key)) and (named := NAMED_ACTS.get(treaty["celex"])):
        if named.articles and not 1 <= int(treaty["number"]) <= named.articles:
            yield impossible(
                phrase("The {names} ends at Article {articles}", names=named.names[0], articles=named.articles),
                phrase("check the number and the treaty"),
                last_article=named.articles,
            )
    else:
        yield from _of_a_case((key, *citation.parallel), today)


def _of_a_case(keys: tuple[str, ...], today: date) -> Iterator[Observation]:
    lodged = [(n["court"], year_lodged(n)) for key in keys if (n := CASE_NUMBER.fullmatch(key))]
    eclis = [(ecli["court"], int(ecli["year"])) for key in keys if (ecli := ECLI.fullmatch(key))]
    reports = [("T" if r["part"] == "II" else "C", int(r["year"])) for key in keys if (r := ECR.fullmatch(key))]
    for court, year in lodged + eclis + reports:
        if observation := _outside_its_years(court, year, today):
            yield observation
            return
    serial = max((int(n["serial"]) for key in keys if (n := CASE_NUMBER.fullmatch(key))), default=0)
    if serial > _MOST_CASES:
        yield doubtful(
            phrase("No EU court has registered {serial} cases in a year", serial=serial),
            phrase("check the number"),
            most=_MOST_CASES,
        )
    first_lodged = min((year for _, year in lodged), default=0)
    for _, year in eclis + reports:
        if year < first_lodged:
            yield impossible(
                phrase(
                    "A case lodged in {first_lodged} cannot have been decided in {year}",
                    first_lodged=first_lodged,
                    year=year,
                ),
                phrase("check both numbers"),
                lodged=first_lodged,
                decided=year,
            )
            return
    if lodged and eclis and eclis[0][0] not in {court for court, _ in lodged}:
        ours, theirs = (court_name(COURTS[court]) for court in (lodged[0][0], eclis[0][0]))
        yield doubtful(
            phrase("The case number is of the {ours}, but the ECLI is of the {theirs}", ours=ours, theirs=theirs),
            phrase("check both"),
            number_of=ours,
            ecli_of=theirs,
        )
    if reports and reports[0][1] > _LAST_PRINTED_REPORTS:
        yield doubtful(
            phrase("The printed European Court Reports end with 2011"), phrase("cite the ECLI instead"), last_year=2011
        )


def _outside_its_years(court: str, year: int, today: date) -> Observation | None:
    name = court_name(COURTS[court])
    if year > today.year:
        return impossible(
            phrase("The citation is of {year}, which has not begun", year=year), phrase("check the year"), year=year
        )
    if year < _FIRST_YEAR[court]:
        return impossible(
            phrase("The {name} had no cases before {first_year}", name=name, first_year=_FIRST_YEAR[court]),
            phrase("check the year and the letter"),
            year=year,
            first_year=_FIRST_YEAR[court],
        )
    if year > _LAST_YEAR.get(court, year):
        return impossible(
            phrase("The {name} was dissolved in {last_year}", name=name, last_year=_LAST_YEAR[court]),
            phrase("check the year and the letter"),
            year=year,
            last_year=_LAST_YEAR[court],
        )
    return None
