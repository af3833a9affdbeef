"""`/v1/memos`. A program can post a memo and fetch it, but only a person can review one."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BeforeValidator, Field

from citeground.model.errors import Conflict, Forbidden
from citeground.model.finding import Verdict
from citeground.reports.as_json import as_json
from citeground.service.accounts.users import User, user_named
from citeground.service.review.access import items_with_evidence, open_memo
from citeground.service.review.authorities import added_to
from citeground.service.review.decisions import Seen, signers_of
from citeground.service.review.editing import add_authorities, remove_authority, revise
from citeground.service.review.export import MEDIA_TYPES, export, export_certificate, export_original
from citeground.service.review.export.paper import MARK
from citeground.service.review.intake import Submission, submit
from citeground.service.review.records import Decision, State
from citeground.service.web import bodies
from citeground.service.web.bodies import AsOf, Confidence, Fields, ForumName, Reply, json_response
from citeground.service.web.downloads import download
from citeground.service.web.fields import (
    Upload,
    document_fields,
    form_fields,
    media_type,
    refuse_a_query,
    take_authorities,
)
from citeground.service.web.problems import documented
from citeground.service.web.service import Service, Serving

router = APIRouter(responses=documented({403: "The key is of no account, or of a disabled one."}))
_MISSING = {404: "There is no such memo, or the key's account is not on it."}
_BUSY = {409: "It is being checked, a correction waits to be applied, or a section has been signed off."}


def _names(written: object) -> object:
    return written.replace(",", " ").split() if isinstance(written, str) else written


class ToReview(Fields):
    text: Annotated[str | None, Field(examples=["See Smith v. Jones, 347 U.S. 483 (1954)."])] = None
    question: Annotated[str | None, Field(description="What it answers. Sent alone, it is answered first.")] = None
    title: str | None = None
    model: Annotated[str | None, Field(description="The model version that drafted it.")] = None
    confidence: Confidence = None
    as_of: AsOf = None
    forum: ForumName = None
    people: Annotated[
        list[str], Field(max_length=100, description="The user names of others on it."), BeforeValidator(_names)
    ] = []  # noqa: RUF012 - pydantic copies it
    opt_in: Annotated[bool, Field(description="Its corrections and its question may be exported.")] = False


class MemoCitation(Reply):
    citation: str
    verdict: Verdict
    decision: Decision | None
    files: Annotated[list[str], Field(description="The memo's own files that its result rests on.")]
    is_only_in_files: bool


class Outcome(Reply):
    read_as: str | None
    matched: list[str]
    note: Annotated[str, Field(description="Why it was not used, or only in part.")]


class MemoFile(Reply):
    id: str
    name: str
    outcomes: Annotated[list[Outcome], Field(description="One for each authority in it, once the check has ended.")]


class OwnFile(Reply):
    name: str
    upload_hash: Annotated[str, Field(description="The SHA-256 of the file as it was uploaded.")]
    hash: Annotated[
        str | None, Field(description="That of its export once reviewed. Null if the file lacks the text's changes.")
    ]


class Memo(Reply):
    id: str
    title: str
    page: str
    version: int
    state: State
    mark: str | None
    failure: str | None
    summary: dict[Verdict, int] | None
    citations: list[MemoCitation]
    certificate: dict[str, Any] | None
    file: Annotated[OwnFile | None, Field(description="The uploaded file, once it has been read.")]
    authorities: list[MemoFile]
    pull_list: Annotated[str | None, Field(description="The authorities that still need a text.")]


def _owner(request: Request, service: Serving) -> User:
    if not (name := request.state.owner):
        raise Forbidden("this key is of no account; make one with citeground keys create NAME --user USER")
    with service.database.reading() as connection:
        return user_named(connection, name)


_Owner = Annotated[User, Depends(_owner)]


@router.post(
    "/v1/memos",
    status_code=202,
    response_model=Memo,
    openapi_extra=bodies.document_body(ToReview, takes_authorities=True),
)
async def post_memo(request: Request, service: Serving, user: _Owner) -> Response:
    """Put a text, a file or a question in the review queue. It is checked in the background."""
    fields, upload = await document_fields(request, ToReview, service.settings.largest_body)
    authorities = take_authorities(fields)
    asked = ToReview.model_validate(fields)
    if (upload and asked.text) or not (upload or asked.text is not None or asked.question):
        raise HTTPException(422, 'send one document, as "text" or as an upload named "file"; or a "question" alone')
    kept = upload.to_keep() if upload else None
    given = Submission(
        upload=kept, authorities=authorities, opts_in=asked.opt_in, **asked.model_dump(exclude={"opt_in"})
    )
    id = await run_in_threadpool(submit, service.database, user, given)
    return await run_in_threadpool(_accepted, service, user, id)


@router.post(
    "/v1/memos/{id}/versions",
    status_code=202,
    response_model=Memo,
    responses=documented(_MISSING | _BUSY),
    openapi_extra=bodies.file_body(),
)
async def post_version(id: str, request: Request, service: Serving, user: _Owner) -> Response:
    """Upload a revised file as the next version. It is checked, and keeps the decisions that hold."""
    seen = await run_in_threadpool(_as_it_stands, service, user, id)
    refuse_a_query(request)
    is_a_form = media_type(request) == bodies.MULTIPART
    fields = await form_fields(request, (), service.settings.largest_body) if is_a_form else {}
    if not isinstance(upload := fields.pop("file", None), Upload) or fields:
        raise HTTPException(422, 'send one upload named "file", and no other field')
    await run_in_threadpool(revise, service.database, user, seen, upload.to_keep())
    return await run_in_threadpool(_accepted, service, user, id)


@router.post(
    "/v1/memos/{id}/authorities",
    status_code=202,
    response_model=Memo,
    responses=documented(_MISSING | _BUSY),
    openapi_extra=bodies.authorities_body(),
)
async def post_authorities(id: str, request: Request, service: Serving, user: _Owner) -> Response:
    """Add downloads of what it cites, for this memo alone. A new check starts, which keeps the decisions that hold."""
    seen = await run_in_threadpool(_as_it_stands, service, user, id)
    refuse_a_query(request)
    is_a_form = media_type(request) == bodies.MULTIPART
    fields = await form_fields(request, (), service.settings.largest_body) if is_a_form else {}
    if not (sent := take_authorities(fields)) or fields:
        raise HTTPException(422, 'send one or more uploads named "authorities", and no other field')
    await run_in_threadpool(add_authorities, service.database, user, seen, sent, is_sure=False)
    return await run_in_threadpool(_accepted, service, user, id)


@router.delete(
    "/v1/memos/{id}/authorities/{file}", status_code=202, response_model=Memo, responses=documented(_MISSING | _BUSY)
)
def delete_authority(id: str, file: str, service: Serving, user: _Owner) -> Response:
    """Remove one file by its id. A new check starts."""
    remove_authority(service.database, user, _as_it_stands(service, user, id), file, is_sure=False)
    return _accepted(service, user, id)


@router.get("/v1/memos/{id}", response_model=Memo, responses=documented(_MISSING))
def get_memo(id: str, service: Serving, user: _Owner) -> Response:
    """The state of its latest version. `mark` is null only once an attorney has reviewed it."""
    return json_response(_shown(service, user, id))


@router.get(
    "/v1/memos/{id}/export",
    response_class=Response,
    responses={200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}
    | documented(_MISSING | {409: "It has no text yet, no such file, or is a draft that could carry no mark."}),
)
def export_memo(
    id: str, service: Serving, user: _Owner, format: Literal["docx", "html", "txt", "file"] = "docx"
) -> Response:
    """Its latest version, marked if it is a draft. `file`, and `docx` for a Word upload, is the corrected upload."""
    return download(export(service.database, user, id, None, format))


@router.get(
    "/v1/memos/{id}/certificate",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPES[kind]: {} for kind in ("docx", "html")}}}
    | documented(_MISSING | {409: "Its latest version is not reviewed."}),
)
def get_certificate(id: str, service: Serving, user: _Owner, format: Literal["docx", "html"] = "docx") -> Response:
    """The certificate of its latest version, which has the exported file's hash."""
    return download(export_certificate(service.database, user, id, None, format))


@router.get(
    "/v1/memos/{id}/original",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPES["file"]: {}}}} | documented(_MISSING | {409: "No file is kept for it."}),
)
def get_original(id: str, service: Serving, user: _Owner) -> Response:
    """The file that was last uploaded, unchanged. It is for an attorney, or for whoever uploaded it."""
    return download(export_original(service.database, user, id, None))


def _as_it_stands(service: Service, user: User, id: str) -> Seen:
    with service.database.reading() as connection:
        _, version = open_memo(connection, user, id)
        if signers_of(connection, version):
            raise Conflict("a new check would withdraw sign-offs, which only an attorney can do, on the memo's page")
    return Seen(id, version.number, version.revision)


def _accepted(service: Service, user: User, id: str) -> Response:
    service.workers.wake()
    return json_response(_shown(service, user, id), 202, {"Location": f"/v1/memos/{id}"})


def _shown(service: Service, user: User, id: str) -> str:
    with service.database.reading() as connection:
        memo, version = open_memo(connection, user, id)
        items, files = items_with_evidence(connection, version), added_to(connection, version)
    kept, own = version.kept, version.own_file
    shown = Memo(
        id=memo.id,
        title=memo.title,
        page=f"/memos/{memo.id}",
        version=version.number,
        state=State(version.state),
        mark=None if version.state == State.REVIEWED else MARK,
        failure=version.failure,
        summary={verdict: getattr(version, verdict) for verdict in Verdict} if version.is_checked else None,
        citations=[
            MemoCitation(
                citation=i.title,
                verdict=Verdict(i.verdict),
                decision=Decision(i.decision) if i.decision else None,
                files=evidence.get("files", []),
                is_only_in_files=evidence.get("is_only_in_files", False),
            )
            for i, evidence in items
        ],
        certificate=version.certificate,
        file=OwnFile(name=kept.name, upload_hash=kept.upload_hash, hash=own.hash if own else None) if kept else None,
        authorities=[MemoFile(id=f.id, name=f.name, outcomes=[Outcome(**o) for o in f.outcomes]) for f in files],
        pull_list=(version.summary or {}).get("pull_list"),
    )
    return as_json(shown.model_dump())
