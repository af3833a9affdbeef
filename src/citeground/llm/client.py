"""Ask a chat model at any OpenAI-compatible endpoint."""

import logging
import time
from importlib.util import find_spec
from typing import Any

from citeground.llm import settings
from citeground.llm.settings import Endpoint
from citeground.model.errors import CitegroundError

_log = logging.getLogger("citeground")

_RETRIES = 2
# An endpoint that is down, or refuses the key, should cost one failure and not one for each question.
_SECONDS_TO_LEAVE_ALONE = 60
_HEADERS = ("host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent")
_REFUSALS = {
    401: f"refused the key in {settings.KEY}",
    403: f"refused the key in {settings.KEY}",
    404: f"has no such address or model: see {settings.URL} and {settings.MODEL}",
    429: "has reached its rate limit or quota",
}
# These are about one question, such as its length.
_BAD_QUESTION = (400, 413, 422)


class LlmError(CitegroundError):
    """The chat model gave no answer."""


class Chat:
    """By default, the model that the environment names. Safe to share between threads."""

    def __init__(self, endpoint: Endpoint | None = None) -> None:
        if not find_spec("openai"):
            raise CitegroundError('an LLM needs the llm extra: pip install ".[llm]" in citeground\'s folder')
        self.endpoint = endpoint = endpoint or settings.configured_endpoint()
        import openai

        # A redirect, or a proxy set for other traffic, would take the text somewhere that the user did not name.
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=not endpoint.is_local, event_hooks={"request": [self._set_headers]}
        )
        self._client = openai.OpenAI(
            base_url=endpoint.url, api_key="unused", timeout=endpoint.timeout, max_retries=_RETRIES, http_client=http
        )
        self._options: dict[str, Any] = {"temperature": 0}
        self._outage = 0.0, ""

    def ask(self, instructions: str, question: str) -> str:
        until, cause = self._outage
        if time.monotonic() < until:
            raise LlmError(cause)
        try:
            answer = self._complete(instructions, question).choices[0].message.content
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise self._out_of_service(f"did not answer as a chat model does: see {settings.URL}") from error
        if not isinstance(answer, str) or not answer.strip():
            raise LlmError("the LLM gave an empty answer")
        return answer

    def _complete(self, instructions: str, question: str) -> Any:
        import openai

        messages: Any = [{"role": "system", "content": instructions}, {"role": "user", "content": question}]
        options = self._options
        try:
            return self._client.chat.completions.create(model=self.endpoint.model, messages=messages, **options)
        except openai.APITimeoutError as error:
            raise self._out_of_service(f"gave no answer within {self.endpoint.timeout:g} s") from error
        except openai.APIStatusError as error:
            if error.status_code not in _BAD_QUESTION:
                cause = _REFUSALS.get(error.status_code, f"answered with status {error.status_code}")
                raise self._out_of_service(cause) from error
            if options and "temperature" in error.message:  # Reasoning models take none.
                self._options = {}
                return self._complete(instructions, question)
            raise LlmError(f"the LLM refused the question with status {error.status_code}") from error
        except openai.OpenAIError as error:
            raise self._out_of_service(f"cannot be reached at {self.endpoint.url}") from error

    def _set_headers(self, request: Any) -> None:
        """The SDK adds the account's details from OPENAI_* variables, which are not meant for this endpoint."""
        for name in [name for name in request.headers if name.lower() not in _HEADERS]:
            del request.headers[name]
        if self.endpoint.key:
            request.headers["Authorization"] = f"Bearer {self.endpoint.key}"

    def _out_of_service(self, cause: str) -> LlmError:
        self._outage = time.monotonic() + _SECONDS_TO_LEAVE_ALONE, f"the LLM {cause}"
        _log.warning("the LLM %s", cause)
        return LlmError(f"the LLM {cause}")
