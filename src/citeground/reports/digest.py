"""What a person reads first, in any format: the count, the caveats, and a few words on each authority."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from citeground.checks.notes.unread_pages import page_list
from citeground.model.citation import RECORD, Citation, Form, Kind
from citeground.model.claim import Force, QuotationStatus, Weight
from citeground.model.document import Document
from citeground.model.finding import Finding, Rule, Verdict
from citeground.model.forum import Origin
from citeground.model.language import local, phrase, plural, say, stored
from citeground.model.report import (
    NO_FORUM,
    NO_JUDGE,
    NO_QUESTION,
    NO_TEXT,
    NOT_RUN,
    NOTHING_QUOTED,
    PASSED,
    CheckedCitation,
    DocumentReport,
    Report,
    reason_of,
)
from citeground.reports.ranking import Risk, distinct, entries
from citeground.settings import TOKEN_VARIABLE, courtlistener_token

_CHECK_NAMES = {
    "identity": phrase("name"),
    "in_force": phrase("in force"),
    "parallel": phrase("parallel cites"),
    "treatment": phrase("later history"),
}
_NOT_ASKED_FOR = (NOTHING_QUOTED, NO_FORUM, NO_QUESTION)
_FORCES = {
    Force.BINDING: phrase("Binding"),
    Force.PERSUASIVE: phrase("Persuasive"),
    Force.UNKNOWN: phrase("Whether it binds the forum is not known"),
}

_NOT_CHECKED = phrase("Not checked means neither right nor wrong.")
_HIDING = phrase("Most invented cases hide in lower-court reporters and Westlaw numbers")
_OFFLINE = phrase(
    "{hiding}, of which the built-in index holds few. Add --online to ask the publishers, which needs"
    " no account; only the citations are sent.",
    hiding=_HIDING,
)
_AFTER_A_FAILURE = phrase(
    "Some look-ups failed, and the next run asks again; `citeground corpus test-sources` says which "
    "publishers work. Look the rest up."
)
_WITHOUT_A_TOKEN = phrase(
    "With the token of a free CourtListener account in {token_variable}, more cases are looked up in "
    "one run, and their texts are fetched.",
    token_variable=TOKEN_VARIABLE,
)
_VERIFIED = phrase(
    "Verified means that the authority exists, and that the name, year, court, subsection and quoted "
    "words given for it were confirmed. Its pin page, its later history and its support for the claim"
    " were checked only where they are listed as passed."
)
_NO_TEXTS = phrase("No authority's text was at hand, so no quotation or claim was compared with its source")
QUOTATION_WORDS = {
    QuotationStatus.NOT_FOUND: phrase("not found"),
    QuotationStatus.DIFFERS: phrase("different"),
    QuotationStatus.NOT_COMPARED: phrase("not compared"),
    QuotationStatus.MATCHED: phrase("matched"),
}


def findings(citation: CheckedCitation) -> list[Finding]:
    """Without the note on a source's date, which `caveats` gives once for the document."""
    return [finding for finding in citation.findings if finding.rule is not Rule.STALE_SOURCE]


def counts(report: DocumentReport) -> dict[Verdict, int]:
    """Every mention is counted, with each repeat and short form."""
    counted = Counter(citation.verdict for citation in report.citations)
    return {verdict: counted[verdict] for verdict in Verdict}


def headline(report: DocumentReport) -> str:
    return " ".join(tallies(report))


def tallies(report: DocumentReport) -> list[str]:
    """The headline's sentences. An authority or a quotation is counted once, by the worst of its mentions."""
    said = [*_of_authorities(report), *_of_quotations(report)]
    if skipped := len(report.document.skipped):
        said.append(
            local(plural("{count} attached file was not checked.", "{count} attached files were not checked.", skipped))
        )
    if report.document.pending_changes:
        said.append(pending_changes(report))
    return [*said, *_of_files(report)]


def pending_changes(report: DocumentReport) -> str:
    return local(
        plural(
            "{count} tracked change is pending, and was read as if accepted.",
            "{count} tracked changes are pending, and were read as if accepted.",
            report.document.pending_changes,
        )
    )


def _unmatched(report: DocumentReport, *, of_the_record: bool) -> tuple[int, int]:
    """How many of those files matched nothing, and how many there are."""
    given = [each for each in report.files if each.is_of_the_record is of_the_record]
    names, used = {each.source for each in given}, {each.source for each in given if each.keys or not each.note}
    return len(names - used), len(names)


def _of_files(report: DocumentReport) -> Iterator[str]:
    unused, total = _unmatched(report, of_the_record=False)
    if unused:
        yield local(
            plural(
                "{unused} of {count} file given as an authority matched nothing.",
                "{unused} of {count} files given as authorities matched nothing.",
                total,
                unused=unused,
            )
        )
    if _is_another_record(report):
        unused, total = _unmatched(report, of_the_record=True)
        yield local(
            plural(
                "{unused} of {count} file given as the record matched nothing.",
                "{unused} of {count} files given as the record matched nothing.",
                total,
                unused=unused,
            )
        )


def _is_another_record(report: DocumentReport) -> bool:
    """A brief seldom cites the whole of its record, and any file may happen to have words that it quotes."""
    unused, total = _unmatched(report, of_the_record=True)
    return 2 * unused > total and not any(each.keys for each in report.files if each.is_of_the_record)


def misplaced_files(report: DocumentReport) -> list[str]:
    """Advice for a user of the command whose files mostly matched nothing."""
    said = []
    unused, total = _unmatched(report, of_the_record=False)
    if 2 * unused > total:
        said.append(say("Check the path after --authorities; pleadings, exhibits and transcripts go after --record."))
    if _is_another_record(report):
        said.append(say("Check the path after --record; cases and statutes go after --authorities."))
    return said


def _of_authorities(report: DocumentReport) -> Iterator[str]:
    if report.document.is_unreadable:
        yield say("Nothing was checked: no page could be read.")
    elif not report.citations:
        yield say("No citations were found, so nothing was checked.")
    every = entries(report)
    if authorities := [each for each in every if each.risk is not Risk.LOOSE and each.citation.jurisdiction != RECORD]:
        counted, total = Counter(entry.verdict for entry in authorities), len(authorities)
        unknown = sum(entry.verdict is Verdict.UNCHECKED and not entry.citation.authority for entry in authorities)
        of_them = plural(
            ", and {count} of those is not known to exist", ", and {count} of those are not known to exist", unknown
        )
        yield local(
            plural(
                "{unchecked} of {count} authority could not be checked in full{of_them}.",
                "{unchecked} of {count} authorities could not be checked in full{of_them}.",
                total,
                unchecked=counted[Verdict.UNCHECKED],
                of_them=of_them if unknown else "",
            )
        )
        rest = ", ".join(_tally(counted[each], stored(each)) for each in Verdict if each is not Verdict.UNCHECKED)
        yield f"{rest.capitalize()}."
    if papers := Counter(entry.verdict for entry in every if entry.citation.jurisdiction == RECORD):
        listed = ", ".join(_tally(papers[each], stored(each)) for each in Verdict if papers[each])
        yield say("Papers of the record: {listed}.", listed=listed)
    if loose := sum(len(entry.mentions) for entry in every if entry.risk is Risk.LOOSE):
        yield local(
            plural("{count} short form leads to no authority.", "{count} short forms lead to no authority.", loose)
        )


def _tally(count: int, words: str) -> str:
    return say("{count} {words}", count=count, words=words)


def _of_quotations(report: DocumentReport) -> Iterator[str]:
    counted = Counter(quotation.status for quotation in distinct(report.quotations))
    if total := counted.total():
        each = ", ".join(_tally(counted[status], words) for status, words in QUOTATION_WORDS.items() if counted[status])
        yield local(plural("{count} quotation: {each}.", "{count} quotations: {each}.", total, each=each))


def occasion(report: DocumentReport) -> str:
    """ "as of 2026-01-05, for the Supreme Court of Ohio (read from the caption)" """
    if not (forum := report.forum):
        return say("as of {day}", day=report.as_of)
    origin = say(" (read from the caption)") if forum.origin is Origin.CAPTION else ""
    return say("as of {day}; forum: {forum}{origin}", day=report.as_of, forum=stored(forum.name), origin=origin)


def filing(report: DocumentReport) -> str:
    """What the court's stamp says, with the option that would check the document as of that day."""
    if not (day := report.filed):
        return ""
    stamp = say("The court's stamp says that it was filed on {day}.", day=day)
    offer = say("To check it against the law of that day, add --as-of {option}.", option=day.isoformat())
    return stamp if day == report.as_of else f"{stamp} {offer}"


def offer_of_dates(report: Report) -> str:
    is_needed = any(each.filed not in (None, each.as_of) for each in report.documents)
    return say("To check each against the law of the day on which it was filed, add --as-of filed.") * is_needed


def day_in_words(day: object) -> str:
    """A day from a finding's evidence."""
    return say("{day}", day=date.fromisoformat(str(day)))


def caveats(report: DocumentReport, *, has_options: bool = True) -> list[str]:
    """What limits this report's worth, beyond its findings. A reader who `has_options` is told which would help."""
    said = misplaced_files(report) if has_options else []
    if pages := report.document.ocr_pages:
        said.append(
            say("OCR read {page_list}; a misread character can hide or distort a citation.", page_list=page_list(pages))
        )
    unknown = (c for c in report.citations if c.verdict is Verdict.UNCHECKED and not c.authority)
    if any(citation.kind is Kind.CASE and citation.jurisdiction == "us" for citation in unknown):
        advice = _way_to_more(report) if has_options else say("{hiding}: look each one up.", hiding=_HIDING)
        said.append(f"{local(_NOT_CHECKED)} {advice}")
    if any(citation.verdict is Verdict.VERIFIED for citation in report.citations):
        said.append(local(_VERIFIED))
    if (found := [citation for citation in report.citations if citation.authority]) and not any(map(had_a_text, found)):
        said.append(local(_NO_TEXTS) + (say("; --online fetches texts.") if has_options else "."))
    if has_options and not report.forum and any(c.kind is Kind.CASE and c.authority for c in report.citations):
        said.append(say("No forum was found in a caption; add --forum to see which cases bind it."))
    stale = {
        f"{local(stored(str(finding.evidence['source'])))} ({day_in_words(finding.evidence['source_date'])})": None
        for citation in report.citations
        for finding in citation.findings
        if finding.rule is Rule.STALE_SOURCE
    }
    if stale:
        said.append(say("Changes after each source's date are not known: {listed}.", listed="; ".join(stale)))
    return said


def had_a_text(citation: CheckedCitation) -> bool:
    return bool(citation.passages) or NOT_RUN + NO_TEXT not in map(citation.checks.get, ("quotation", "support"))


def _way_to_more(report: DocumentReport) -> str:
    if "cap" not in report.asked:
        return local(_OFFLINE)
    has_failed = any(finding.rule is Rule.LOOKUP_FAILED for each in report.citations for finding in each.findings)
    advice = local(_AFTER_A_FAILURE) if has_failed else say("Look each one up.")
    return advice if courtlistener_token() else f"{advice} {local(_WITHOUT_A_TOKEN)}"


def title(citation: CheckedCitation) -> str:
    """The authority in its standard form, which is the same for each of its mentions."""
    if not citation.key:
        if citation.name:
            return citation.name if citation.name in citation.label else f"{citation.name}, {citation.label}"
        return citation.label
    if citation.kind is not Kind.CASE:
        return citation.label
    known = citation.authority.name if citation.authority and citation.form is Form.SHORT else citation.name
    name = f"{known}, " if known and known not in citation.label else ""
    year = f" ({citation.year})" if citation.year and str(citation.year) not in citation.label else ""
    return f"{name}{citation.label}{year}"


def description(citation: CheckedCitation) -> str:
    """What the authority is: its name where that adds something, its court, age and treatment."""
    if not (authority := citation.authority):
        return ""
    is_news = (
        authority.name
        and authority.name not in citation.label
        and (citation.kind is not Kind.CASE or not (citation.name or citation.form is Form.SHORT))
    )
    age = "" if authority.age is None else local(plural(" ({count} year old)", " ({count} years old)", authority.age))
    parts = [
        authority.name if is_news else None,
        authority.court,
        authority.year and f"{authority.year}{age}",
        authority.treatment,
    ]
    return "; ".join(local(part) for part in parts if part)


def weight(mentions: Sequence[CheckedCitation], explained: set[Weight] | None = None) -> str:
    """ "Binding: the Supreme Court binds every federal court." One case can be used for several points.

    A reason that is among the `explained` is left out, unless it is all there is to say; one that is given is added.
    """
    weighed = [mention for mention in mentions if mention.authority or not mention.verdict.is_flag]
    weights = dict.fromkeys(mention.weight for mention in weighed if mention.weight)
    explained = set() if explained is None else explained
    said = " ".join(
        local(_FORCES[each.force]) + ("." if each in explained else f": {local(each.reason)}.") for each in weights
    )
    explained.update(each for each in weights if each.force is not Force.UNKNOWN)
    is_a_guess = any(each.force is not Force.UNKNOWN for each in weights) and not weighed[0].authority
    return said if not is_a_guess else say("If it is as cited, {weight}", weight=said[0].lower() + said[1:])


def checks_run(mentions: Sequence[CheckedCitation], *, without_a_judge: str = NO_JUDGE) -> str:
    """The checks in a line, such as "Passed: existence, name. Not checked: quotation, support (no text)."

    `without_a_judge` is the reason to give where no model was asked whether the authority supports the claim.
    """
    passed: dict[str, None] = {}
    skipped: dict[str, str] = {}
    for name, status in (check for mention in mentions for check in mention.checks.items()):
        reason, shown = reason_of(status), local(_CHECK_NAMES.get(name) or stored(name))
        if status == PASSED and name != "plausibility":
            passed[shown] = None
        elif status.startswith(NOT_RUN) and name != "plausibility" and reason not in _NOT_ASKED_FOR:
            skipped.setdefault(shown, local(without_a_judge if reason == NO_JUDGE else reason))
    by_reason: dict[str, list[str]] = {}
    for name, reason in skipped.items():
        by_reason.setdefault(reason, []).append(say("{name} in places", name=name) if name in passed else name)
    not_checked = "; ".join(f"{', '.join(names)} ({reason})" for reason, names in by_reason.items())
    lists = (say("Passed"), ", ".join(passed)), (say("Not checked"), not_checked)
    return " ".join(f"{heading}: {names}." for heading, names in lists if names)


def context(document: Document, citation: Citation, width: int = 70) -> tuple[str, str, str]:
    """The words before the citation, its own, and those after, each on one line."""
    text = document.text
    start, end = max(0, citation.start - 3 * width), citation.end + 3 * width
    before, own, after = (
        re.sub(r"\s+", " ", piece) for piece in (text[start : citation.start], citation.text, text[citation.end : end])
    )
    if len(before) > width or start:
        before = "…" + before[-width:].partition(" ")[2]
    if len(after) > width or end < len(text):
        after = after[:width].rpartition(" ")[0] + "…"
    return before.lstrip(), own, after.rstrip()
