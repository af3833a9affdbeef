"""Read what a request for a chat completion tells the guard."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from citeground.guard.guard import About
from citeground.model.errors import CitegroundError
from citeground.service.database.columns import LONGEST_NAME
from citeground.service.web.bodies import AsOf, Confidence, Fields, ForumName

MOST_SOURCES, MOST_CHOICES = 500, 128
_ROLES = {"system": ("system", "developer"), "tools": ("tool", "function")}
_TRACE_HEADERS = ("x-trace-id", "x-request-id", "x-client-request-id", "x-correlation-id")
_TRACEPARENT = re.compile(r"[0-9a-f]{2}-([0-9a-f]{32})-.*")
_TEXTS, _LABELS = {"text", "page_content", "content", "passage"}, {"citation", "metadata", "meta"}
# Anything shorter is no citation, and taking it out of a passage would only cut up its words.
_SHORTEST_ECHO = 8
_Name = Annotated[str | None, Field(max_length=LONGEST_NAME)]


class Options(Fields):
    sources: Annotated[list[str | dict[str, Any]] | None, Field(max_length=MOST_SOURCES)] = None
    sources_from: list[Literal["system", "tools"]] | None = None
    question: str | None = None
    policy: str | None = None
    as_of: AsOf = None
    forum: ForumName = None
    query_type: _Name = None
    confidence: Confidence = None
    trace_id: _Name = None


class ToComplete(BaseModel):
    """OpenAI's request. Every field but `citeground` goes on to the model."""

    model_config = ConfigDict(extra="allow")

    messages: list[dict[str, Any]]
    model: _Name = None
    stream: Annotated[bool | None, Field(strict=True)] = None
    n: Annotated[int | None, Field(ge=1, le=MOST_CHOICES)] = None
    modalities: list[str] | None = None
    response_format: dict[str, Any] | None = None
    citeground: Options | None = None

    @property
    def options(self) -> Options:
        return self.citeground or Options()

    @property
    def wants_json(self) -> bool:
        return self.forces_a_call or (self.response_format or {}).get("type") not in (None, "text")

    @property
    def forces_a_call(self) -> bool:
        """A model that must call one given tool is being asked for its answer in that tool's schema."""
        fields = self.model_extra or {}
        choice, tools = fields.get("tool_choice") or fields.get("function_call"), fields.get("tools")
        if isinstance(choice, dict):
            if not isinstance(allowed := choice.get("allowed_tools"), dict):
                return True
            choice, tools = allowed.get("mode"), allowed.get("tools")
        return choice in ("required", "any") and isinstance(tools, list) and len(tools) == 1

    def about(self) -> About:
        if set(self.modalities or ()) - {"text"}:
            raise CitegroundError("modalities: only text can be guarded")
        options, typed = self.options, self.said_by("user")
        sources: list[Any] | None = options.sources
        if options.sources_from:
            given = self.said_by(*(role for name in options.sources_from for role in _ROLES[name]))
            sources = [*(sources or ()), *(source for text in given for source in _sources_in(text, typed))]
            if len(sources) > MOST_SOURCES:
                raise CitegroundError(f"citeground.sources_from: the messages hold over {MOST_SOURCES} sources")
        return About(
            question=options.question or next(reversed(typed), None),
            sources=sources,
            as_of=options.as_of,
            forum=options.forum,
            query_type=options.query_type,
            confidence=options.confidence,
        )

    def trace_id(self, headers: Mapping[str, str]) -> str | None:
        parent = _TRACEPARENT.fullmatch(headers.get("traceparent", ""))
        given = (self.options.trace_id, parent and parent[1], *map(headers.get, _TRACE_HEADERS))
        return next((each[:LONGEST_NAME] for each in given if each), None)

    def said_by(self, *roles: str) -> list[str]:
        said = (text_of(each.get("content"), "\n\n") for each in self.messages if each.get("role") in roles)
        return [text for text in said if text.strip()]


def text_of(content: object, between: str = "") -> str:
    """A message's content is a string, or a list of parts."""
    if isinstance(content, list):
        return between.join(part["text"] for part in content if is_text(part))
    return content if isinstance(content, str) else ""


def is_text(part: object) -> bool:
    return isinstance(part, dict) and part.get("type") == "text" and isinstance(part.get("text"), str)


def _sources_in(text: str, typed: list[str]) -> Iterator[object]:
    """Only a record with a text of its own can vouch for a citation: a tool may repeat one that it did not find."""
    try:
        found = list(_records_and_words(json.loads(text)))
    except (ValueError, RecursionError):
        found = [text]
    yield from (each for each in found if isinstance(each, dict))
    passage = "\n\n".join(each for each in found if isinstance(each, str))
    for echo in (words.strip() for words in typed if len(words.strip()) >= _SHORTEST_ECHO):
        passage = passage.replace(echo, "\n")
    if passage.strip():
        yield {"text": passage}


def _records_and_words(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        if _LABELS & value.keys() and any(value.get(name) and isinstance(value[name], str) for name in _TEXTS):
            yield value
            return
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _records_and_words(each)
    elif isinstance(value, str):
        yield value
