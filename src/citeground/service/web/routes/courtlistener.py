"""CourtListener's `citation-lookup`, at its own address."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, ValidationError

from citeground.service.web import bodies
from citeground.service.web.bodies import Reply, json_response
from citeground.service.web.clusters import look_up_address, look_up_text
from citeground.service.web.fields import form_fields, json_fields, media_type
from citeground.service.web.service import Serving

router = APIRouter()

_PATH = "/api/rest/v4/citation-lookup/"
_LONGEST_PART = 100


class ToLookUp(BaseModel):
    """Either a text, or the other three."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    text: str = ""
    volume: str = ""
    reporter: str = ""
    page: str = ""


class LookedUp(Reply):
    citation: str
    normalized_citations: list[str]
    start_index: int
    end_index: int
    status: int
    error_message: str
    clusters: list[dict[str, Any]]


@router.post(_PATH.replace("v4", "v3"), include_in_schema=False)
@router.post(
    _PATH,
    response_model=list[LookedUp],
    responses={400: {"model": dict[str, list[str] | str], "description": "What is wrong with each field."}},
    openapi_extra=bodies.documented_body(dict.fromkeys((bodies.JSON, bodies.FORM), ToLookUp.model_json_schema())),
)
async def citation_lookup(request: Request, service: Serving) -> Response:
    """One item for each US case citation. Status 404 means that the corpus lacks it, which is not to say invented."""
    is_json, largest = media_type(request) == bodies.JSON, service.settings.largest_body
    fields = await (json_fields(request) if is_json else form_fields(request, ToLookUp.model_fields, largest))
    try:
        asked = ToLookUp.model_validate(fields)
    except ValidationError as error:
        return json_response({str(each["loc"][0]): ["Not a valid string."] for each in error.errors()}, 400)
    if faults := _faults(asked):
        return json_response(faults, 400)
    if asked.text:
        return json_response(await service.lanes.do(len(asked.text), False, look_up_text, asked.text))
    return json_response([await service.lanes.do(0, False, look_up_address, asked.volume, asked.reporter, asked.page)])


def _faults(asked: ToLookUp) -> dict[str, list[str]]:
    if bool(asked.text) == bool(asked.reporter):
        return {"non_field_errors": ["Send either text, or volume, reporter and page."]}
    parts = {} if asked.text else {name: value.strip() for name, value in asked if name != "text"}
    return {
        name: [f"At most {_LONGEST_PART} characters." if value else "This field is required."]
        for name, value in parts.items()
        if not 0 < len(value) <= _LONGEST_PART
    }
