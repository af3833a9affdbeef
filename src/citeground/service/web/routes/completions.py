"""`/v1/chat/completions`."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from citeground import settings
from citeground.llm.endpoint import BEDROCK, configured_endpoint
from citeground.llm.relay import Relay
from citeground.model.errors import Missing
from citeground.service.web.bodies import JSON, documented_body
from citeground.service.web.fields import json_fields
from citeground.service.web.problems import PROXY, documented
from citeground.service.web.proxy.asking import Options, ToComplete
from citeground.service.web.proxy.guarding import Guarding
from citeground.service.web.proxy.replying import Reply
from citeground.service.web.service import Serving

router = APIRouter()

_FAILURES = documented({404: "The service has no LLM to stand in front of.", 502: "The LLM gave no usable answer."})


def configured_relay() -> Relay | None:
    endpoint = configured_endpoint() if settings.text(settings.LLM_URL) else None
    return Relay(endpoint) if endpoint and endpoint.url != BEDROCK else None


def _schema() -> dict[str, Any]:
    schema = ToComplete.model_json_schema()
    del schema["$defs"]
    schema["properties"]["citeground"] = Options.model_json_schema()
    return schema


@router.post(PROXY, responses=_FAILURES, openapi_extra=documented_body({JSON: _schema()}))
async def chat_completions(request: Request, service: Serving) -> Response:
    """Ask the configured LLM as OpenAI's API does, and guard its answer. The verdicts are in `citeground`."""
    body = await json_fields(request)
    asked = ToComplete.model_validate(body)
    relay: Relay | None = request.app.state.relay
    if not relay:
        names = f"{settings.LLM_URL} and {settings.LLM_MODEL}"
        raise Missing(f"the proxy needs an LLM with OpenAI's API: start the service with {names} set to one")
    guard, model = service.guard(asked.options.policy), asked.model or relay.endpoint.model
    guarding = await run_in_threadpool(Guarding, guard, asked, model, asked.trace_id(request.headers), relay.secret)
    return Reply(
        relay, {name: value for name, value in body.items() if name != "citeground"} | {"model": model}, guarding
    )
