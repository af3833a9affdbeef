"""The rules `year-mismatch`, `court-mismatch` and `parallel-mismatch`: the case exists, but are its details right?"""

from collections.abc import Sequence

from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.describing import case_evidence, describe
from citeground.checks.evidence.namesakes import best_match, names_of
from citeground.checks.evidence.volume import Volume
from citeground.checks.fixes import year_fix
from citeground.jurisdictions.names import Likeness
from citeground.model.authority import Case
from citeground.model.citation import Citation
from citeground.model.dates import within_a_year
from citeground.model.finding import Fix, Rule
from citeground.model.keys import address, is_database, is_docket, page_of, series_of
from citeground.model.language import joined, phrase, stored
from citeground.model.observation import Observation
from citeground.model.report import UNRECORDED

_NOT_FOUND = Observation.skipped(phrase("case not found"))
_IN_THE_ADDRESS = Observation.confirmed(Rule.YEAR_MISMATCH)
# Early reports print the term and not the day, and their cases are still cited by it.
_LAST_YEAR_CITED_BY_TERM = 1882


def check_year(mention: Mention, _context: Context) -> Observed:
    year, case, known = mention.held.full.year, mention.held.case, mention.held.particulars
    if not case:
        yield _NOT_FOUND
    elif not year:
        yield Observation.skipped(phrase("no year given"))
    elif not (dated := known.dated) or not dated.year:
        fact = phrase("{name} is there, but nothing confirms that it was decided in {year}", name=case.name, year=year)
        yield _IN_THE_ADDRESS if known.is_year_in_address else _unrecorded(case, fact, phrase("check the year"))
    elif (day := mention.held.full.day) and not case.decided and mention.country.rulings.has_many(case.keys[0]):
        yield _unconfirmed(
            case,
            phrase("{name} is there, but nothing confirms a ruling of {day}", name=case.name, day=day),
            phrase("check the date"),
        )
    elif year == dated.year or any(year == entry.year for entry in known.entries if _is_one_print(entry, dated)):
        yield (
            _another_day(mention)
            or _another_ruling(mention, case)
            or Observation.confirmed(Rule.YEAR_MISMATCH, dated.source)
        )
    elif not within_a_year(year, dated.year):
        yield _contradiction(
            Rule.YEAR_MISMATCH,
            dated,
            phrase("was decided in {year}, not {other_year}", year=dated.year, other_year=year),
            year_fix(mention, dated),
        )
    else:
        yield _IN_THE_ADDRESS if known.is_year_in_address else _a_year_out(mention, year, dated, known.entries)


def _is_one_print(entry: Case, other: Case) -> bool:
    """It may have been signed in one year and filed in the next."""
    return entry.source.is_a_file and entry.source == other.source


def _another_day(mention: Mention) -> Observation | None:
    """A publisher's list may give the day on which it was loaded, but a print has the court's own."""
    day = mention.held.full.day
    dated = [entry for entry in mention.held.particulars.entries if entry.decided and entry.source.is_a_file]
    if not day or not dated or any(entry.decided == day for entry in dated):
        return None
    return _contradiction(
        Rule.YEAR_MISMATCH,
        dated[0],
        phrase(
            "is dated {decided} in {source}, not {day}",
            decided=dated[0].decided,
            source=stored(dated[0].source.title),
            day=day,
        ),
    )


def _another_ruling(mention: Mention, case: Case) -> Observation | None:
    """Only the day tells a docket's rulings apart. A list may lack some, such as orders, so it contradicts nothing."""
    full = mention.held.full
    if not (full.day and case.decided and is_docket(full.key or "")):
        return None
    if any(entry.decided == full.day for entry in mention.held.particulars.entries):
        return None
    fact = phrase(
        "{name} has a decision of {decided} in {source}, but nothing confirms one of {day}",
        name=case.name,
        decided=case.decided,
        source=stored(case.source.title),
        day=full.day,
    )
    return _unconfirmed(case, fact, phrase("check the date"))


def _a_year_out(mention: Mention, year: int, case: Case, entries: Sequence[Case]) -> Observation:
    """Without the very day, a source's year may be that of the term, the volume or a rehearing."""
    exact = next((entry for entry in entries if entry.decided and entry.source.may_contradict), None)
    if not exact or not exact.decided or any(entry.year == year for entry in entries):
        return _unconfirmed(
            case,
            phrase("{name} is listed under {year}, not {other_year}", name=case.name, year=case.year, other_year=year),
            phrase("check the year"),
        )
    if year < exact.decided.year <= _LAST_YEAR_CITED_BY_TERM:
        fact = phrase(
            "{name} was decided on {decided}, though {year} may be the year of its term",
            name=exact.name,
            decided=exact.decided,
            year=year,
        )
        return _unconfirmed(exact, fact, phrase("check which year your court expects"))
    claim = phrase("was decided on {decided}, not in {year}", decided=exact.decided, year=year)
    return _contradiction(Rule.YEAR_MISMATCH, exact, claim, year_fix(mention, exact))


def check_court(mention: Mention, _context: Context) -> Observed:
    court, case, known = mention.held.full.court, mention.held.case, mention.held.particulars
    name, placed = mention.country.court_name, known.placed
    if not case:
        yield _NOT_FOUND
    elif not court:
        yield Observation.skipped(phrase("no court given"))
    elif elsewhere := _of_another_state(mention, court):
        yield _contradiction(
            Rule.COURT_MISMATCH,
            elsewhere,
            phrase("is from {state}, not the {court}", state=elsewhere.state, court=name(court)),
        )
    elif known.court and mention.country.rulings.includes(court, known.court):
        yield Observation.confirmed(Rule.COURT_MISMATCH, placed.source if placed else None)
    elif not placed or not placed.court:
        fact = phrase(
            "{name} is there, but nothing confirms that the {court} decided it", name=case.name, court=name(court)
        )
        yield _unrecorded(case, fact, phrase("check the court"))
    elif not mention.country.may_be_one_court(court, placed.court, case.year):
        claim = phrase(
            "was decided by the {court}, not the {other_court}", court=name(placed.court), other_court=name(court)
        )
        yield _agreed_court(mention, court) or _contradiction(Rule.COURT_MISMATCH, placed, claim)
    elif court == known.court_by_address or any(entry.court == court for entry in known.entries):
        yield Observation.confirmed(Rule.COURT_MISMATCH)
    else:
        fact = phrase(
            "{name} is listed under the {court}, which may or may not be the {other_court}",
            name=case.name,
            court=name(placed.court),
            other_court=name(court),
        )
        yield _unconfirmed(placed, fact, phrase("check the court"))


def _of_another_state(mention: Mention, court: str) -> Case | None:
    """Says nothing against a federal court, whose cases some states' reporters print."""
    entries, states_of = mention.held.particulars.entries, mention.country.states_of
    cited = states_of(court, ())
    if not cited or cited == states_of(mention.country.history.highest_court, ()):
        return None
    if any(entry.state in cited or entry.court == court for entry in entries):
        return None
    return next((entry for entry in entries if entry.state), None)


def _agreed_court(mention: Mention, court: str) -> Observation | None:
    """One list with typos is hearsay, but two that agree are a reason to look, unless a third differs."""
    placed = [entry for entry in mention.held.particulars.entries if entry.court]
    agreed = next((entry for entry in placed if entry.source.is_corroborated), None)
    if not agreed or not agreed.court or any(entry.source.may_contradict or entry.court == court for entry in placed):
        return None
    name = mention.country.court_name
    fact = phrase(
        "Two sources agree that {name} was decided by the {court}, not the {other_court}",
        name=agreed.name,
        court=name(agreed.court),
        other_court=name(court),
    )
    return Observation.contradicted(
        Rule.COURT_MISMATCH, fact, phrase("check the court"), evidence=case_evidence(agreed)
    )


def check_unread_court(mention: Mention, _context: Context) -> Observed:
    """A reporter implies its usual court, but that confirms nothing of another that the citation names."""
    citation, case = mention.citation, mention.held.case
    if case and (words := mention.country.unread_court(citation, mention.examination.text)):
        yield _unconfirmed(
            case,
            phrase("{name} is there, but “{words}” could not be read as its court", name=case.name, words=words),
            phrase("check the court"),
        )


def check_docket(mention: Mention, _context: Context) -> Observed:
    """A file's head may give only the first docket of several that were heard together."""
    full, entries = mention.held.full, mention.held.particulars.entries if mention.held.case else ()
    for entry in entries if is_database(full.key or "") else ():
        printed, cited = list(filter(is_docket, entry.keys)), mention.country.dockets.key(entry.court, full.docket)
        if entry.source.is_a_file and printed and cited and cited not in printed:
            fact = phrase(
                "{name} has another docket number than {docket} in {source}",
                name=entry.name,
                docket=full.docket,
                source=stored(entry.source.title),
            )
            yield _unconfirmed(entry, fact, phrase("check the number"))
            return


def _unconfirmed(case: Case, fact: str, advice: str) -> Observation:
    return Observation.unknown(Rule.DETAIL_UNCHECKED, fact, advice, evidence=case_evidence(case))


def _unrecorded(case: Case, fact: str, advice: str) -> Observation:
    return Observation.unknown(Rule.DETAIL_UNCHECKED, fact, advice, evidence=case_evidence(case) | {UNRECORDED: True})


def _contradiction(rule: Rule, case: Case, claim: str, fix: Fix | None = None) -> Observation:
    fact = phrase("{name} {claim}", name=case.name, claim=claim)
    return Observation.contradicted(rule, fact, source=case.source, evidence=case_evidence(case), fix=fix)


def check_parallels(mention: Mention, context: Context) -> Observed:
    citation, case = mention.held.full, mention.held.case
    if not case or not citation.key:
        yield _NOT_FOUND
        return
    observed = {key: _parallel(key, citation, case, context) for key in (citation.key, *citation.parallel)}
    yield from filter(None, observed.values())
    if unconfirmed := [address(key) for key, observation in observed.items() if not observation]:
        fact = phrase(
            "Nothing confirms that {name} is also at {listed}",
            name=case.name,
            listed=joined(phrase(" or "), unconfirmed),
        )
        yield _unconfirmed(case, fact, phrase("check that citation, or leave it out"))


def _parallel(key: str, citation: Citation, case: Case, context: Context) -> Observation | None:
    listed = context.corpus.cases(key)
    if key in case.keys or _lists_the_same(citation, case, listed):
        return Observation.confirmed(Rule.PARALLEL_MISMATCH)
    right = next((own for own in case.keys if series_of(own) == series_of(key)), None)
    other = next((other for other in listed if other.source.may_contradict), None)
    host = None if other else Volume(key, context.corpus).host()
    advice = (
        phrase("{name} is at {address}", name=case.name, address=address(right))
        if right
        else phrase("it is no citation of {name}", name=case.name)
    )
    if other:
        there = phrase("is {case}", case=describe(other, with_address=False))
    elif host and host.last_page != page_of(key):
        there, advice = (
            phrase("is inside {case}", case=describe(host)),
            phrase("give the first page") if _is_same(citation, case, host) else advice,
        )
    elif right and case.source.may_contradict and not is_database(key):  # A case can have several such numbers.
        there = phrase("is not this case")
    else:
        return None
    evidence = case_evidence(other or host or case)
    return Observation.contradicted(
        Rule.PARALLEL_MISMATCH,
        phrase("{address} {there}", address=address(key), there=there),
        advice,
        evidence=evidence,
    )


def _lists_the_same(citation: Citation, case: Case, listed: Sequence[Case]) -> bool:
    if any(key in other.keys for other in listed for key in case.keys):
        return True
    listed = [other for other in listed if not (case.year and other.year) or within_a_year(case.year, other.year)]
    if citation.name:
        return best_match(citation, listed) is not None
    return any(_is_same(citation, case, other) for other in listed)


def _is_same(citation: Citation, case: Case, other: Case) -> bool:
    return names_of(citation).likeness(case.name, other) is Likeness.SAME
