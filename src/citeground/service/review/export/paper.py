"""What an export says, whatever its format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from citeground.checks.notes.unread_pages import page_list
from citeground.guard.messages import built_in_messages, language_of
from citeground.model.document import Document, Footnote
from citeground.reports.runs import Run, runs_in
from citeground.service.review.layout import document_of
from citeground.service.review.records import Memo, State, Version

MARK = "AI DRAFT: NOT REVIEWED BY AN ATTORNEY"
VERDICTS = {"wrong": "Wrong", "suspect": "Suspect", "unchecked": "Not checked", "verified": "Verified"}
_MEANING = (
    "Verified means that a source confirmed the authority, and the name, subsection and quoted words that were "
    "cited with it, but not that it supports the text or is still good law. Confirmed means that "
    "the attorney read the authority and found the citation right. Overridden means that the attorney kept it as it "
    "is. Dismissed means that the attorney found that the words are not a citation."
)
# XML, and so Word, has no place for these.
_CONTROLS = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Certificate:
    disclosure: str
    facts: list[list[str]]
    tables: list[Table]


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    title: str
    language: str
    mark: str
    """For the head of every page."""
    notes: list[str]
    paragraphs: list[list[Run]]
    certificate: Certificate | None


def mark_in(language: str) -> str:
    return MARK if language == "en" else f"{MARK}. {built_in_messages()[language]['draft']}"


def paper_of(memo: Memo, version: Version) -> Paper:
    language, issued = language_of(version.text or ""), version.certificate if version.state == State.REVIEWED else None
    mark = mark_in(language)
    return Paper(
        title=_clean(issued["title"] if issued else memo.title),
        language=language,
        mark=_clean(f"REVIEWED by {issued['reviewer_name']}, {_when(issued['time'])}") if issued else mark,
        notes=list(map(_clean, _notes(memo, document := document_of(version)))),
        paragraphs=_paragraphs(document),
        certificate=_certificate(memo, version, issued) if issued else None,
    )


def _notes(memo: Memo, document: Document) -> Iterator[str]:
    if "sources" in memo.retrieval:
        yield f"Question: {memo.question}"
    if document.unreadable_pages:
        yield f"Missing from this text: {page_list(document.unreadable_pages)} of the file, which could not be read."
    elif document.unreadable_advice:
        yield f"Part of the file is missing from this text. {document.unreadable_advice}"


def bare_text(version: Version) -> str:
    text, comments = version.text or "", _comments(document_of(version))
    for note in reversed(comments):
        text = text[: note.start] + text[note.end :]
    return text.rstrip() if comments else text


def _comments(document: Document) -> list[Footnote]:
    """What colleagues wrote in the file's margin is checked, but is not for whoever receives the memo."""
    return [note for note in document.footnotes if note.label == "comment"]


def _paragraphs(document: Document) -> list[list[Run]]:
    paragraphs: list[list[Run]] = [[]]
    comments = _comments(document)
    for run in runs_in(document, (edge for note in comments for edge in (note.start, note.end))):
        if comments and (note := document.footnote_at(run.start)) and note.label == "comment":
            continue
        for place, text in enumerate(run.text.split("\n")):
            paragraphs += [[]] * bool(place)
            paragraphs[-1] += [replace(run, text=_clean(text))] * bool(text)
    return [runs for runs in paragraphs if any(run.text.strip() for run in runs)]


def _certificate(memo: Memo, version: Version, issued: dict[str, Any]) -> Certificate:
    later = f"; version {memo.version} has since replaced it" * (memo.version > version.number)
    corrections = f"citations replaced: {issued['corrections'] - issued['deletions']}; deleted: {issued['deletions']}"
    # Certificates from before files could be added have no such field.
    files = "; ".join(dict.fromkeys(name for each in issued["outcomes"] for name in each.get("files", ())))
    sources = "; ".join(f"{title} ({day})" for title, day in issued["sources"])
    facts = [
        ["Document", f"{issued['title']} (memo {memo.id}, version {version.number}{later})"],
        ["Reviewer", f"{issued['reviewer_name']} ({issued['reviewer']})"],
        ["Time", _when(issued["time"])],
        ["Drafted by", issued["model"] or "a model that was not named"],
        ["Corrected in review", issued["corrections"] and corrections],
        *_file_facts(version, issued),
        ["Text hash (SHA-256)", issued["text_hash"]],
        ["Audit log's head hash", f"{issued['head']} (entry {issued['entry']})"],
        ["Corpus date", issued["corpus_date"]],
        ["Checked by", f"citeground {issued['release']}, against the law as of {issued['as_of']}"],
        ["Sources", sources or ("only the uploaded files" if files else "none held a cited authority")],
        ["Uploaded authorities", files and f"{files}. The software cannot tell whether an uploaded file is genuine."],
        ["Confirmed as genuine by the reviewer", "; ".join(issued.get("vouched_for", ()))],
    ]
    outcomes = [
        [each["citation"], each["place"] or "", VERDICTS[each["verdict"]], _outcome(each) + _reliance(each)]
        for each in issued["outcomes"]
    ]
    signed = [[f"{number}. {each['title']}", each["signer"]] for number, each in enumerate(issued["sections"], 1)]
    tables = [
        Table(
            "Citations", ["Citation", "At", "Checker", "Outcome"], _cleaned(outcomes), _MEANING if outcomes else "None."
        ),
        Table("Sections", ["Section", "Signed off by"], _cleaned(signed)),
    ]
    return Certificate(
        disclosure=_clean(issued["disclosure"]), facts=_cleaned([f for f in facts if f[1]]), tables=tables
    )


def _file_facts(version: Version, issued: dict[str, Any]) -> list[list[str]]:
    if not (file := issued.get("export")):
        left = version.kept and f"The text alone. The uploaded file, {version.kept.name}, lacks its changes."
        return [["Covers", left or ""], ["Uploaded file's hash", issued["file_hash"]]]
    is_changed = file["hash"] != file["upload_hash"]
    how = "with the changes that were made in this review" if is_changed else "as it was uploaded"
    return [
        ["Covers", f"The file {file['upload_name']}, {how}."],
        ["Exported file's hash (SHA-256)", file["hash"]],
        ["Uploaded file's hash", file["upload_hash"] * is_changed],
    ]


def _outcome(each: dict[str, Any]) -> str:
    corrected = f"Corrected by {each['corrected_by']}. " if each["corrected_by"] else ""
    if each["decision"]:
        return f"{corrected}{each['decision'].capitalize()} by {each['attorney']}: {each['reason']}"
    return f"{corrected}{each['checks']}"


def _reliance(each: dict[str, Any]) -> str:
    if not (files := ", ".join(each.get("files", ()))):
        return ""
    if each["is_only_in_files"]:
        return f" (Known only from an uploaded file: {files}.)"
    return f" (Compared with an uploaded file: {files}.)"


def _when(moment: str) -> str:
    return f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M} UTC"


def _clean(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def _cleaned(rows: list[list[str]]) -> list[list[str]]:
    return [list(map(_clean, row)) for row in rows]
