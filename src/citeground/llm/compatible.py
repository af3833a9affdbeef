"""A chat model at any OpenAI-compatible endpoint."""

from collections.abc import Sequence
from typing import Any

from citeground.llm import settings
from citeground.llm.conversation import Answer, Message
from citeground.llm.failures import Garbled, Unreachable, failure_of, timed_out
from citeground.llm.settings import Endpoint

_HEADERS = ("host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent")
_NEWER_LIMIT = "max_completion_tokens"


class Compatible:
    def __init__(self, endpoint: Endpoint) -> None:
        import openai

        self._endpoint = endpoint
        # A redirect, or a proxy set for other traffic, would take the text somewhere that the user did not name.
        http = openai.DefaultHttpxClient(
            follow_redirects=False,
            trust_env=not settings.is_local(endpoint.url),
            event_hooks={"request": [self._set_headers]},
        )
        client = openai.OpenAI(
            base_url=endpoint.url, api_key="unused", timeout=endpoint.timeout, max_retries=0, http_client=http
        )
        self._create = client.chat.completions.create
        # Most servers know only this name, and OpenAI's reasoning models only the newer one.
        self._limit = "max_tokens"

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
            return _answer(completion, endpoint.model, temperature)
        except openai.APITimeoutError as error:
            raise timed_out(endpoint.timeout) from error
        except openai.APIStatusError as error:
            detail = _detail(error.body)
            if error.status_code == 400 and limit != _NEWER_LIMIT and f"'{_NEWER_LIMIT}' instead" in detail:
                self._limit = _NEWER_LIMIT
                return self.send(messages, temperature, max_tokens)
            detail = detail.replace(endpoint.key, "[key]") if endpoint.key else detail
            raise failure_of(error.status_code, detail, error.response.headers, f"the key in {settings.KEY}") from error
        except openai.OpenAIError as error:
            raise Unreachable(f"the LLM cannot be reached at {endpoint.url}") from error
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise Garbled from error

    def _set_headers(self, request: Any) -> None:
        """The SDK adds the account's details from OPENAI_* variables, which are not meant for this endpoint."""
        for name in [name for name in request.headers if name.lower() not in _HEADERS]:
            del request.headers[name]
        if self._endpoint.key:
            request.headers["Authorization"] = f"Bearer {self._endpoint.key}"


def _answer(completion: Any, model: str, temperature: float | None) -> Answer:
    choice = completion.choices[0]
    content = choice.message.content or choice.message.refusal or ""
    # Some services give a list of parts, with the model's thoughts among them.
    text = content if isinstance(content, str) else "".join(p["text"] for p in content if p["type"] == "text")
    reason = str(choice.finish_reason) if choice.finish_reason else None
    if reason == "error":
        raise Garbled
    return Answer(text=text, model=str(completion.model or model), finish_reason=reason, temperature=temperature)


def _detail(body: object) -> str:
    if not isinstance(body, dict):
        return str(body or "")
    kinds = dict.fromkeys(str(body[name]) for name in ("param", "code", "type") if body.get(name))
    return str(body.get("message") or body.get("detail") or body or "") + (f" ({', '.join(kinds)})" if kinds else "")
