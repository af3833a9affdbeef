"""A chat model at any OpenAI-compatible endpoint."""

from collections.abc import Mapping, Sequence
from typing import Any

from citeground import settings
from citeground.llm.conversation import FILTERED, TRIAL, TRUNCATED, Answer, Message
from citeground.llm.endpoint import Endpoint, is_local
from citeground.llm.failures import BadQuestion, Garbled, LlmError, Unavailable, Unreachable, failure_of, timed_out

_HEADERS = ("host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent")
_OLDER_LIMIT, _NEWER_LIMIT = "max_tokens", "max_completion_tokens"
# Mistral's word for a full context.
_FINISH_REASONS = {"model_length": TRUNCATED}
# The first is Mistral's and OpenRouter's, and the others are DeepSeek's.
_BROKEN_OFF = ("error", "insufficient_system_resource", "aborted")
# What OpenRouter adds to a 403 that is about the question, from moderation or from a guardrail.
_MARKS_OF_A_FILTER = ("flagged_input", "reasons", "patterns")


class Compatible:
    def __init__(self, endpoint: Endpoint) -> None:
        import openai

        self._endpoint = endpoint
        # A redirect, or a proxy set for other traffic, would take the text somewhere that the user did not name.
        http = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=not is_local(endpoint.url),
            event_hooks={"request": [self._set_headers]},
        )
        client = openai.OpenAI(
            base_url=endpoint.url, api_key="unused", timeout=endpoint.timeout, max_retries=0, http_client=http
        )
        self._create = client.chat.completions.create
        # Most servers know only this name, and OpenAI's reasoning models only the newer one.
        self._limit = _OLDER_LIMIT

    def send(self, messages: Sequence[Message], temperature: float | None, max_tokens: int | None) -> Answer:
        import openai

        endpoint, limit = self._endpoint, self._limit
        options = {"temperature": temperature, limit: max_tokens}
        try:
            completion = self._create(
                model=endpoint.model,
                messages=[{"role": message.role, "content": message.text} for message in messages],
                **{name: value for name, value in options.items() if value is not None},
            )
            if fault := _fault_in(completion):
                status = fault.get("code")
                raise self._failure(status if isinstance(status, int) and status >= 400 else 502, fault, {})
            return _answer(completion, endpoint.model, temperature)
        except openai.APITimeoutError as error:
            raise timed_out(endpoint.timeout) from error
        except openai.APIStatusError as error:
            if max_tokens and limit != _NEWER_LIMIT and self._wants_the_newer_limit(error, max_tokens):
                self._limit = _NEWER_LIMIT
                return self.send(messages, temperature, max_tokens)
            raise self._failure(error.status_code, error.body, error.response.headers) from error
        except openai.OpenAIError as error:
            raise Unreachable(f"the LLM cannot be reached at {endpoint.url}") from error
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise Garbled from error

    def _wants_the_newer_limit(self, error: Any, max_tokens: int) -> bool:
        """A gateway may drop the fields that say so. Then a trial question must pass under that name alone."""
        if error.param or error.status_code != 400:
            return bool((error.code, error.param) == ("unsupported_parameter", _OLDER_LIMIT))
        return not self._takes(_OLDER_LIMIT, max_tokens) and self._takes(_NEWER_LIMIT, max_tokens)

    def _takes(self, limit: str, max_tokens: int) -> bool:
        import openai

        try:
            self._create(
                model=self._endpoint.model, messages=[{"role": "user", "content": TRIAL}], **{limit: max_tokens}
            )
        except openai.OpenAIError:
            return False
        return True

    def _failure(self, status: int, body: object, headers: Mapping[str, str]) -> LlmError:
        if status == 403 and _is_filtered(body):
            return BadQuestion("the LLM's content filter refused the question")
        detail, key = _detail(body), self._endpoint.key
        detail = detail.replace(key, "[key]") if key else detail
        fields = body if isinstance(body, dict) else {}
        codes = [str(fields.get(name)) for name in ("code", "type")]
        return failure_of(status, detail, headers, f"the key in {settings.LLM_KEY}", codes, fields.get("param"))

    def _set_headers(self, request: Any) -> None:
        """The SDK adds the account's details from OPENAI_* variables, which are not meant for this endpoint."""
        for name in [name for name in request.headers if name.lower() not in _HEADERS]:
            del request.headers[name]
        if self._endpoint.key:
            request.headers["Authorization"] = f"Bearer {self._endpoint.key}"


def _fault_in(completion: Any) -> dict[str, Any] | None:
    """OpenRouter sends status 200 as soon as the model starts, and any later error in the body."""
    faults = (getattr(part, "error", None) for part in (completion, *(completion.choices or ())[:1]))
    return next((fault for fault in faults if fault and isinstance(fault, dict)), None)


def _is_filtered(body: object) -> bool:
    about = body.get("metadata") if isinstance(body, dict) else None
    return isinstance(about, dict) and any(mark in about for mark in _MARKS_OF_A_FILTER)


def _answer(completion: Any, model: str, temperature: float | None) -> Answer:
    choice = completion.choices[0]
    reason = _finish_reason(choice)
    if reason in _BROKEN_OFF:
        raise Unavailable("the LLM broke off its answer")
    # An answer that was cut off before its first word may have no message.
    is_blank = choice.message is None and reason in (TRUNCATED, FILTERED)
    content = "" if is_blank else choice.message.content or choice.message.refusal or ""
    # Some services give a list of parts, with the model's thoughts among them.
    text = content if isinstance(content, str) else "".join(p["text"] for p in content if p["type"] == "text")
    return Answer(text=text, model=str(completion.model or model), finish_reason=reason, temperature=temperature)


def _finish_reason(choice: Any) -> str | None:
    """Gemini adds the filter's name: "content_filter: RECITATION"."""
    reason = str(choice.finish_reason or "").partition(":")[0]
    return _FINISH_REASONS.get(reason, reason) or None


def _detail(body: object) -> str:
    if not isinstance(body, dict):
        return str(body or "")
    kinds = dict.fromkeys(str(body[name]) for name in ("param", "code", "type") if body.get(name))
    return str(body.get("message") or body.get("detail") or body or "") + (f" ({', '.join(kinds)})" if kinds else "")
