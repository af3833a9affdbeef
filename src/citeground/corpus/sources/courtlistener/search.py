"""Search CourtListener for a case that it does not hold under the cited number."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple

from citeground.corpus.sources.courtlistener.api import Api
from citeground.corpus.sources.courtlistener.records import cluster_case, provenance
from citeground.corpus.sources.courtlistener.spelling import citation_spellings, docket_as_filed
from citeground.jurisdictions.names import Likeness, telling_words
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.companions import captions_in
from citeground.jurisdictions.us.courts import Level, court_by_id, court_written_as
from citeground.jurisdictions.us.dockets import docket_key
from citeground.jurisdictions.us.reporters import editions, split_reporter_key
from citeground.model.authority import Case, Miss
from citeground.model.citation import Kind
from citeground.model.facts import Fact
from citeground.model.finding import Verdict
from citeground.model.keys import is_database, is_docket
from citeground.model.source import Answer, Known, Query

# The form's default is published opinions alone, and a Westlaw number is seldom one of those.
EVERY_STATUS = {
    f"stat_{status}": "on"
    for status in ("Published", "Unpublished", "Errata", "Separate", "In-chambers", "Relating-to", "Unknown")
}
_CITE = re.compile(r"([0-9]+) (.+) (\S+)")
_VERSUS = re.compile(r"\s(?:v|vs)\.?\s", re.IGNORECASE)
_OPENING = re.compile(r"^(?:In re|Ex parte|(?:In the )?Matter of)\s", re.IGNORECASE)
# Texas's later appeals are filed by district, under ids that courts-db lacks.
_DISTRICTS = {"texapp": [f"txctapp{district}" for district in (*range(1, 16), "13A", "13B")]}
# CourtListener has few agencies' decisions, if any, so that its search finds none says nothing.
_AGENCIES = frozenset(("bia", "bpai", "cbca", "ptab", "ttab"))
_AGENCY_REPORTERS = re.split(
    r",\s+",
    """A.E.C., Agric. Dec., AWCC, B.C.A. (CCH), BCA, Ben. Rev. Bd. Serv. (MB), BNA OSHC, C.B., Cal. Comp. Cases,
    CCH OSHD, Comp. Gen., Dec. Comm'r Pat., E.A.D., F.C.C., F.L.R.A., F.T.C., FCC Rcd, FERC, FMSHRC, I. & N. Dec.,
    I.C.C., I.R.B., Interior Dec., L.R.R.M. (BNA), Lab. Arb. Rep. (BNA), M.S.P.B., M.S.P.R., MSPB, N.L.R.B., N.M.B.,
    N.R.C., N.T.S.B., NLRB No., OK AG, Op. Att'y Gen., Op. O.L.C., Ops.Cal.Atty.Gen., OSHC (BNA), P.U.R. (N.S.),
    Pub. Lands Dec., S.T.B., SEC Docket""",
)


class _Sought(NamedTuple):
    """The year only chooses among the results, and is never sent."""

    key: str
    name: str
    docket: str | None
    court: str | None
    year: int | None


# Opinions and dockets are separate indexes, and either can fail alone.
_TESTS = {
    Known("Obergefell v. Hodges, 576 U.S. 644", "a known opinion", "us:576 U.S. 644"): (
        {"type": "o", "case_name": "obergefell hodges", "court": "scotus", **EVERY_STATUS}
    ),
    Known("the docket of Cabot v. Lewis (D. Mass.)", "a known docket", "us:mad No. 13-11903"): (
        {"type": "r", "docket_number": "13-cv-11903", "court": "mad"}
    ),
}


class CaseSearch:
    """Without an account there is no look-up, so it searches by the citation too."""

    name = "courtlistener"
    title = "CourtListener's search"
    lifetime = timedelta(days=7)
    known = tuple(_TESTS)

    def __init__(self, api: Api) -> None:
        self._api = api

    def question(self, query: Query) -> str | None:
        """A search costs up to five requests, so none is spent on what is already flagged."""
        if query.kind is not Kind.CASE or not query.key.startswith("us:") or query.verdict is not Verdict.UNCHECKED:
            return None
        if query.is_settled:
            return None
        is_named = query.name and (search_terms(query.name) or (query.docket and query.court))
        if is_named and not _is_an_agencys(query):
            return json.dumps([query.key, query.name, query.docket, query.court, query.year])
        return query.key if self._seeks_by_citation(query.key) and not is_database(query.key) else None

    def answer(self, questions: Sequence[str]) -> Iterator[Answer]:
        return self._api.answers(questions, self._read)

    def _read(self, question: str) -> list[Fact]:
        if test := next((search for known, search in _TESTS.items() if known.question == question), None):
            return list(filter(None, map(result_case, self._api.search(**test)["results"])))
        if question.startswith("us:"):
            return self._at_address(question)
        sought = _Sought(*json.loads(question))
        if not self._seeks_by_citation(sought.key):
            return self._search(sought)
        if not is_database(sought.key):
            return self._at_address(sought.key) or self._search(sought)
        # It has few Westlaw numbers, so one is sought only before a miss is recorded.
        facts = self._search(sought)
        is_missed = any(isinstance(fact, Miss) and not fact.nearest for fact in facts)
        return (self._at_address(sought.key) if is_missed else []) or facts

    def _seeks_by_citation(self, key: str) -> bool:
        address = split_reporter_key(key)
        return self._api.is_anonymous and bool(address and address[1] in editions())

    def _at_address(self, key: str) -> list[Fact]:
        """The filter matches loosely, so each result's own citations are compared."""
        phrases = " OR ".join(f'"{spelling}"' for spelling in citation_spellings(key))
        page = self._api.search(type="o", citation=phrases, **EVERY_STATUS)
        return [case for case in map(result_case, page["results"]) if case and key in case.keys]

    def _search(self, sought: _Sought) -> list[Fact]:
        found: list[Case] = []
        strangers: list[Case] = []
        is_exhausted = True
        for parameters in _searches(sought):
            page = self._api.search(**parameters)
            hits = list(filter(None, map(result_case, page["results"])))
            found += [case for case in hits if _is_meant(sought, case)]
            strangers += [case for case in hits if _is_in_docket(sought, case)]
            is_exhausted &= not page.get("next")
            if any(_is_of_that_year(sought, case) for case in found):
                break
        miss = Miss(key=sought.key, name=sought.name, source=provenance(date.today()))
        if not found:
            # Among more namesakes than one page holds, the case may well be on the next.
            return [*strangers[:1], miss] if is_exhausted and not _is_a_state_trial_order(sought) else []
        best = max(
            found,
            key=lambda case: (sought.key in case.keys, _is_in_docket(sought, case), _is_of_that_year(sought, case)),
        )
        return [best, replace(miss, nearest=best.keys[0])]


def _is_an_agencys(query: Query) -> bool:
    address = split_reporter_key(query.key)
    edition = editions().get(address[1]) if address else None
    return query.court in _AGENCIES or bool(edition and not query.court and edition.family in _AGENCY_REPORTERS)


def _is_a_state_trial_order(sought: _Sought) -> bool:
    """CourtListener has no dockets of those courts, and of most it has only what a reporter printed."""
    court = court_by_id(sought.court or "")
    # courts-db lists some appellate courts as trial courts.
    is_of_trials = court and court.level is Level.STATE and court.kind == "trial" and "Appe" not in court.name
    return bool(is_of_trials) and (is_docket(sought.key) or is_database(sought.key))


def _searches(sought: _Sought) -> Iterator[dict[str, str]]:
    """Opinions, then dockets, which only the federal courts have there."""
    court = court_by_id(sought.court or "")
    where = {"court": " ".join([court.id, *_DISTRICTS.get(court.id, ())])} if court else {}
    ways = [{"docket_number": docket_as_filed(sought.docket, court)}] if sought.docket and court else []
    ways += (
        [{"case_name": " ".join(map(_with_or_without_accents, terms))}] if (terms := search_terms(sought.name)) else []
    )
    for way in reversed(ways):
        yield {"type": "o", **way, **where, **EVERY_STATUS}
    for way in ways if not court or court.level is not Level.STATE else ():
        yield {"type": "r", **way, **where}


def search_terms(name: str) -> list[str]:
    """A word of each party, as written. All must match, so none may be one that a caption could abbreviate."""
    terms = []
    for side in _VERSUS.split(_OPENING.sub("", name), maxsplit=1):
        if not (party := next(iter(NAMES.parties(side)), None)) or not NAMES.is_telling(party):
            continue
        words = [word for word in re.split(r"[\s,/()-]+", side) if word.isalpha()]
        telling = [word for word in words if NAMES.parties(word) and NAMES.parties(word)[0][0] in telling_words(party)]
        # Initials are often spelt out in the court's own caption.
        usable = [word for word in telling if len(word) > 2 and (name.isupper() or not word.isupper())]
        terms += sorted((word.lower() for word in usable), key=NAMES.is_common)[:1]
    return [term for term in terms if not NAMES.is_common(term)] or terms[:1]


def _with_or_without_accents(term: str) -> str:
    """The index tells "peña" from "pena", and a clerk may have typed either."""
    bare = "".join(letter for letter in unicodedata.normalize("NFD", term) if not unicodedata.combining(letter))
    return term if bare == term else f"({term} OR {bare})"


def result_case(result: dict[str, Any]) -> Case | None:
    """A docket is no decision, so it has no year."""
    is_opinion = "cluster_id" in result
    cites = (_CITE.fullmatch(cite) for cite in result.get("citation") or ())
    full = result.get("caseNameFull") or result.get("case_name_full") or ""
    names = [re.sub("</?mark>", "", name) for name in (result["caseName"] or "", *captions_in(full))]
    source, court = provenance(date.today()), _cited_court(result)
    case = cluster_case(
        result["cluster_id"] if is_opinion else "",
        names=names,
        filed=result["dateFiled"] if is_opinion else None,
        citations=[(cite[1], cite[2], cite[3]) for cite in cites if cite],
        court=court,
        docket=result.get("docketNumber"),
        source=source,
    )
    if not case and any(names):
        case = Case(keys=(f"us:{court} No. ?",), names=tuple(filter(None, names)), source=source)
    return case if is_opinion or not case else replace(case, record=None)


def _cited_court(result: dict[str, Any]) -> str:
    """A district of an appellate court, such as "txctapp11" or "calctapp2d", is cited as the whole court."""
    own: str = result["court_id"]
    if not (known := court_by_id(own)):
        return court_written_as(result.get("court_citation_string") or "?") or own
    parent = court_by_id(known.parent or "")
    is_a_district = parent and parent.abbreviation and (parent.level, parent.kind) == (known.level, known.kind)
    return parent.id if parent and is_a_district and not known.abbreviation else own


def _is_in_docket(sought: _Sought, case: Case) -> bool:
    return docket_key(sought.court, sought.docket) in case.keys


def _is_of_that_year(sought: _Sought, case: Case) -> bool:
    """A docket serves for any year."""
    return not (sought.year and case.year) or abs(sought.year - case.year) <= 1


def _is_meant(sought: _Sought, case: Case) -> bool:
    """In the right docket one party is enough: officers are replaced, and companies renamed."""
    likeness = max(NAMES.compare(sought.name, name) for name in case.names)
    return likeness is Likeness.SAME or (likeness is Likeness.PARTLY and _is_in_docket(sought, case))
