"""Read what a request sends: JSON, a form, a query or a file. What cannot be read whole and exactly is refused."""

import json
from collections.abc import Container, Iterable
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel
from python_multipart.multipart import parse_options_header
from starlette.datastructures import Headers, UploadFile
from starlette.formparsers import MultiPartException, MultiPartParser

from citeground.documents.formats import tell_format
from citeground.service.review.authorities import MOST_FILES
from citeground.service.web.bodies import FORM, JSON, MULTIPART

_Model = TypeVar("_Model", bound=BaseModel)
_MOST_FIELDS = 20
_NAMES_OF_A_BODY = {"text/html": "upload.html", "message/rfc822": "upload.eml"}
_ENCODE_IT = 'write an "&" in a value as %26, as curl\'s --data-urlencode does, or send JSON or an upload'


class Upload(NamedTuple):
    name: str
    data: bytes
    charset: str | None
    """The one that the request declares for a text, in which its bytes are valid."""

    def to_keep(self) -> tuple[str, bytes]:
        """Its name and bytes, which must be readable without the request. A byte-order mark says that it is UTF-8."""
        if not self.charset or (text := self.data.decode(self.charset)).encode(errors="replace") == self.data:
            return self.name, self.data
        return self.name, text.removeprefix("\ufeff").encode("utf-8-sig", errors="replace")


def media_type(request: Request) -> str:
    return request.headers.get("content-type", "").partition(";")[0].strip().lower()


async def read_json(request: Request, model: type[_Model]) -> _Model:
    refuse_a_query(request)
    return model.model_validate(await json_fields(request))


def refuse_a_query(request: Request) -> None:
    """An option that was passed over would turn a check off."""
    if name := next(iter(request.query_params), None):
        raise HTTPException(422, f"{name:.60}: this route reads nothing from the query; send its fields in the body")


async def body_in_utf_8(request: Request) -> bytes:
    body, charset = await request.body(), _charset(request.headers)
    return _decoded(body, charset, "the body").encode(errors="replace") if charset else body


async def json_fields(request: Request) -> dict[str, Any]:
    body, charset = await request.body(), _charset(request.headers)
    try:
        fields = json.loads(_decoded(body, charset, "the body") if charset else body, object_pairs_hook=_each_once)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it cannot be read")
        raise HTTPException(400, f"the body is not JSON in {charset or 'UTF-8'}: {cause}") from None
    if not isinstance(fields, dict):
        raise HTTPException(422, "the body must be a JSON object")
    return fields


async def form_fields(request: Request, known: Container[str], largest: int) -> dict[str, Any]:
    """A file is an `Upload`. An empty field is one that a form's user left out."""
    if media_type(request) == MULTIPART:
        given = await _parts(request, largest)
    elif (body := await request.body()).lstrip().startswith((b"{", b"%7B")):
        raise HTTPException(422, f'JSON needs the header "Content-Type: {JSON}"')
    else:
        given = await run_in_threadpool(_pairs, body, _charset(request.headers), "the form", known)
    if files := [pair for pair in given if pair[0] == "authorities" and isinstance(pair[1], Upload)]:
        given = [*(pair for pair in given if pair not in files), ("authorities", tuple(each for _, each in files))]
    return {name: value for name, value in _each_once(given).items() if value or name == "text"}


def take_authorities(fields: dict[str, Any]) -> list[tuple[str, bytes]]:
    """Take the uploads of that name out of the fields. A route that does not is left with an unknown field."""
    if not isinstance(files := fields.pop("authorities", ()), tuple):
        raise HTTPException(422, "authorities: send each as an uploaded file, as curl's -F authorities=@FILE does")
    return [each.to_keep() for each in files]


async def document_fields(
    request: Request, model: type[BaseModel], largest: int
) -> tuple[dict[str, Any], Upload | None]:
    """The fields, which may also be in the query; and the file, if one is uploaded or is the body itself."""
    kind = media_type(request)
    if kind == JSON:
        fields = await json_fields(request)
    elif kind in (FORM, MULTIPART):
        fields = await form_fields(request, model.model_fields, largest)
    else:
        fields = {"file": _upload(_NAMES_OF_A_BODY.get(kind, "upload"), await request.body(), request.headers)}
    upload = fields.pop("file") if isinstance(fields.get("file"), Upload) else None
    query = _pairs(request.scope["query_string"], None, "the query", model.model_fields)
    return _each_once([*query, *fields.items()]), upload


def _charset(headers: Headers) -> str | None:
    declared = parse_options_header(headers.get("content-type", "").lower())[1].get(b"charset")
    return declared.decode("latin-1")[:40] if declared else None


def _decoded(data: bytes, charset: str | None, what: str) -> str:
    try:
        return data.decode(charset or "utf-8").removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise _not_in(charset, what) from None
    except (LookupError, ValueError):
        raise HTTPException(400, f"{what} declares the unknown charset {charset!r}; send it in UTF-8") from None


def _not_in(charset: str | None, what: str) -> HTTPException:
    return HTTPException(400, f"{what} is not valid {charset or 'UTF-8'}; give its true charset in its Content-Type")


def _each_once(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise HTTPException(422, f"{name:.60}: is given twice")
        fields[name] = value
    return fields


def _pairs(data: bytes, charset: str | None, what: str, known: Container[str]) -> list[tuple[str, Any]]:
    """A piece that is no field is the rest of a text that was cut at an "&"."""
    written = _decoded(data, charset, what).strip("&")
    try:
        strictly: dict[str, Any] = {"keep_blank_values": True, "strict_parsing": True, "errors": "strict"}
        pairs = parse_qsl(written, encoding=charset or "utf-8", max_num_fields=_MOST_FIELDS, **strictly)
    except UnicodeError:
        raise _not_in(charset, what) from None
    except ValueError:
        raise HTTPException(400, f"{what} has a piece that is not name=value; {_ENCODE_IT}") from None
    if (unknown := next((name for name, _ in pairs if name not in known), None)) is not None:
        raise HTTPException(422, f"{unknown:.60}: there is no such field; {_ENCODE_IT}")
    return list(pairs)


def _upload(name: str, data: bytes, headers: Headers) -> Upload:
    """Some clients give a charset with every type, so it counts only for a file that is text."""
    name, charset = name[-200:], _charset(headers)
    if not charset or tell_format(data, name) not in ("text", "html"):
        return Upload(name, data, None)
    _decoded(data, charset, name)
    return Upload(name, data, charset)


class _Parts(MultiPartParser):
    """Starlette's own takes a field that is not UTF-8 for Latin-1, and a form that is cut short for a whole one."""

    is_whole = False

    def on_part_end(self) -> None:
        part = self._current_part
        if part.file is None:
            charset = _charset(Headers(raw=part.item_headers)) or _charset(self.headers)
            self.items.append((part.field_name, _decoded(bytes(part.data), charset, part.field_name[:60])))
        else:
            super().on_part_end()

    def on_end(self) -> None:
        self.is_whole = True


async def _parts(request: Request, largest: int) -> list[tuple[str, Any]]:
    parser = _Parts(
        request.headers, request.stream(), max_files=MOST_FILES + 1, max_fields=_MOST_FIELDS, max_part_size=largest
    )
    # A client's file is never written to the disk.
    parser.spool_max_size = largest
    try:
        form = await parser.parse()
    except MultiPartException as error:
        raise HTTPException(400, error.message) from None
    try:
        if not parser.is_whole:
            raise HTTPException(400, "the form ends before its last boundary; send it again")
        return [(name, await _value(value)) for name, value in form.multi_items()]
    finally:
        await form.close()


async def _value(part: str | UploadFile) -> str | Upload:
    return part if isinstance(part, str) else _upload(part.filename or "upload", await part.read(), part.headers)
