"""Give a Word file back with a comment at each problem, and a tracked change where the fix is certain."""

from collections.abc import Iterator

from citeground.documents.docx.editing import Comment, Edit, Editor
from citeground.model.errors import DocumentError
from citeground.model.finding import Finding, Fix, Severity
from citeground.model.language import local, say, speaking, stored
from citeground.model.report import CheckedCitation, DocumentReport
from citeground.reports import digest
from citeground.reports.comparisons import place_of
from citeground.reports.places import Places


def marked_docx(data: bytes, report: DocumentReport) -> bytes:
    """`report` is that of the document which `read_bytes` gives for `data`."""
    try:
        editor = Editor(data, tracked=True)
        if editor.text != report.document.text:
            raise DocumentError(report.document.source, "not the Word file that was checked; check it again")
        with speaking(report.language):
            editor.comment(_summary(report))
            _mark(editor, report)
        return editor.written()
    except DocumentError as error:
        raise DocumentError(report.document.source, error.cause) from error


def _summary(report: DocumentReport) -> Comment:
    """Without it, a citation that has no comment would pass for one that was checked in every way."""
    text = report.document.text
    start = len(text) - len(text.lstrip())
    lines = [
        say("Summary of the check"),
        f"{digest.headline(report)} ({digest.occasion(report)})",
        *(finding.message for finding in report.findings),
        *digest.caveats(report, has_options=False),
        say("What could not be checked is marked only at an authority's first mention."),
    ]
    return Comment(start, start + len(text[start : start + 40].partition("\n")[0].partition(" ")[0]), "\n".join(lines))


def _mark(editor: Editor, report: DocumentReport) -> None:
    told: set[tuple[str | None, str]] = set()
    places = Places(report.document)
    made: dict[Fix, bool] = {}
    for citation in report.citations:
        start, end = _extent(citation)
        for finding in digest.findings(citation):
            gist = citation.key, finding.message
            if gist in told and citation.key and finding.severity not in (Severity.WRONG, Severity.SUSPECT):
                continue
            told.add(gist)
            lines = [_verdict(finding), *_evidence(finding, citation)]
            if report.document.footnote_at(citation.start):
                # The comment cannot stand on these words, so it quotes them.
                lines.insert(1, f"{places.of(citation)}: {' '.join(report.document.text[start:end].split())}")
            if fix := finding.fix:
                made[fix] = made[fix] if fix in made else _is_made(editor, fix)
                lines += [say("The correction is a tracked change.")] * made[fix]
            editor.comment(Comment(start, end, "\n".join([*lines, *filter(None, [citation.link])])))


def _extent(citation: CheckedCitation) -> tuple[int, int]:
    start = citation.start if citation.full_start is None else min(citation.full_start, citation.start)
    return start, max(citation.full_end or 0, citation.end)


def _is_made(editor: Editor, fix: Fix) -> bool:
    try:
        editor.edit(Edit(fix.start, fix.end, fix.replacement))
    except DocumentError:
        return False  # The comment still says what to change.
    return True


def _verdict(finding: Finding) -> str:
    match finding.severity:
        case Severity.WRONG:
            return say("Wrong: {message}", message=finding.message)
        case Severity.SUSPECT:
            return say("Suspect: {message}", message=finding.message)
        case Severity.UNCHECKED:
            return say("Not checked: {message}", message=finding.message)
    return say("Note: {message}", message=finding.message)


def _evidence(finding: Finding, citation: CheckedCitation) -> Iterator[str]:
    evidence = finding.evidence
    quoted = (passage for passage in citation.passages if passage.quoted and passage.quoted == evidence.get("quoted"))
    if passage := next(quoted, None):
        place = place_of(passage)
        yield say("Source{place}: “{words}”", place=f" ({place})" if place else "", words=passage.text)
    if "source" in evidence and "source_date" in evidence:
        source, day = local(stored(str(evidence["source"]))), digest.day_in_words(evidence["source_date"])
        yield say("Source: {source}, as of {day}.", source=source, day=day)
