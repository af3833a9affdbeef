"""The last step of a review, and the record of it."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from citeground.model.errors import CitegroundError, Conflict
from citeground.model.finding import Verdict
from citeground.service.accounts.users import User, everyone
from citeground.service.database.connection import Database
from citeground.service.review.access import (
    change,
    items_of,
    items_with_evidence,
    note,
    open_for_review,
    sealed,
    sections_of,
)
from citeground.service.review.corrections import Correction, lasting_corrections
from citeground.service.review.decisions import Seen, files_relied_on
from citeground.service.review.incidents import log_decision
from citeground.service.review.layout import document_of
from citeground.service.review.records import State, Version

ATTESTATION = "I have reviewed this version and the decisions on its citations, and I take responsibility for it."
_DISCLOSURE = (
    "Generative artificial intelligence{model} was used in preparing this document. Its citations were checked by "
    "software against the sources listed here. An attorney then decided on each citation that the software did not "
    "verify, and signed off each section. {name} reviewed the final text and takes responsibility for it."
)


def certify(
    database: Database, user: User, seen: Seen, *, attests: bool, vouches: bool = False, title: str | None = None
) -> None:
    """The only way in which a version becomes reviewed. `title` is the one that the reviewer had before them."""
    # Comparing long versions takes a while, and they cannot change, so nobody is kept waiting for it.
    with database.reading() as connection:
        memo, _ = open_for_review(connection, user, seen.memo, seen.version, seen.revision)
        corrections = lasting_corrections(connection, memo)
    with database.writing() as connection:
        memo, version = open_for_review(connection, user, seen.memo, seen.version, seen.revision)
        every, sections = items_of(connection, version), sections_of(connection, version)
        if any(item.holds_up_sign_off for item in every) or not all(section.signer for section in sections):
            raise Conflict("decide on each citation that is not verified, and sign off every section, first")
        if version.revision > seen.revision:
            raise Conflict("someone has changed this review meanwhile; look at it again")
        if title not in (None, memo.title):
            raise Conflict(
                "this memo has been renamed meanwhile, and the certificate bears its title; look at it again"
            )
        if not attests:
            raise CitegroundError("tick the statement to mark it reviewed")
        if (files := list(files_relied_on(connection, version))) and not vouches:
            raise CitegroundError(
                f"open {', '.join(files)}, and tick the statement that the uploaded files are genuine"
            )
        names = {name: each.full_name for name, each in everyone(connection).items()}
        summary = version.summary or {}
        body = {name: summary[name] for name in ("release", "as_of", "corpus_date", "sources")} | {
            "reviewer": user.name,
            "reviewer_name": user.full_name,
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            "title": memo.title,
            "model": memo.model,
            "text_hash": version.text_hash,
            "file_hash": version.file_hash,
            "export": _export(version),
            "disclosure": _DISCLOSURE.format(model=f" ({memo.model})" if memo.model else "", name=user.full_name),
            "sections": [{"title": section.title, "signer": names[section.signer or ""]} for section in sections],
            "vouched_for": files,
            "corrections": len(corrections),
            "deletions": sum(not each.item.replacement for each in corrections),
            "outcomes": _outcomes(connection, version, corrections, names),
        }
        sworn = {"text_hash": version.text_hash, "name": user.full_name, "seal": sealed(memo, [memo.question, body])}
        entry = note(connection, user.name, "reviewed", memo, version.number, **sworn)
        certificate = body | {"entry": entry.number, "head": entry.hash}
        change(connection, version, state=State.REVIEWED, certificate=certificate, revision=version.revision + 1)
        for item in (each for each in every if each.verdict == Verdict.WRONG):
            log_decision(connection, memo, version, item)


def _export(version: Version) -> dict[str, str] | None:
    """The file that the certificate covers, if there is one with this text."""
    own = version.own_file
    return {"hash": own.hash, "upload_name": own.name, "upload_hash": own.upload_hash} if own else None


def _outcomes(
    connection: Connection, version: Version, corrections: list[Correction], names: dict[str, str]
) -> list[dict[str, Any]]:
    is_paged = document_of(version).page_starts
    return [
        {
            "citation": item.title,
            "place": evidence.get("place") if is_paged else f"section {item.section}",
            "verdict": item.verdict,
            "checks": evidence.get("checks"),
            "files": evidence.get("files", []),
            "is_only_in_files": evidence.get("is_only_in_files", False),
            "decision": item.decision,
            "attorney": item.decider and names[item.decider],
            "reason": item.reason,
            "corrected_by": next((names[each.item.decider or ""] for each in corrections if each.covers(item)), None),
        }
        for item, evidence in items_with_evidence(connection, version)
    ]
