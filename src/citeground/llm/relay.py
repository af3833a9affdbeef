"""Pass a client's own request on to an OpenAI-compatible endpoint, with every field as it came."""

import json
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import httpx

from citeground import settings
from citeground.llm.endpoint import Endpoint, is_local
from citeground.llm.failures import Garbled, LlmError, Unavailable, Unreachable, timed_out

Json = dict[str, Any]
HIDDEN = "[key]"
_LARGEST_REPLY = 64_000_000
# A local server takes any word for a key, such as "ollama", and an answer may well have that word in it.
_SHORTEST_SECRET = 8
_LINE_END = re.compile(rb"\r\n|\r|\n")


class Declined(LlmError):
    """The endpoint's own error. Its `fields` may quote the key or the model, and so are in no message."""

    def __init__(self, status: int, fields: Json, headers: dict[str, str]) -> None:
        super().__init__(f"the LLM answered with status {status}")
        self.status, self.fields, self.headers = status, fields, headers


class Relay:
    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.secret = endpoint.key if len(endpoint.key or "") >= _SHORTEST_SECRET else None
        # A redirect, or a proxy set for other traffic, would take the text somewhere that the user did not name.
        self._http = httpx.AsyncClient(
            headers={"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else {},
            follow_redirects=False,
            trust_env=not is_local(endpoint.url),
            timeout=endpoint.timeout,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=20),
        )

    @asynccontextmanager
    async def ask(self, body: Json) -> AsyncIterator[AsyncIterator[Json]]:
        """The reply's chunks, or its one completion. Leaving the block hangs up, which stops the model."""
        url, headers = f"{self.endpoint.url}/chat/completions", {"Content-Type": "application/json"}
        with self._explained():
            # Made apart from the client's jar, so that one caller's cookies never go with another's request.
            request = httpx.Request(
                "POST",
                url,
                content=json.dumps(body),
                headers={**self._http.headers, **headers},
                extensions={"timeout": self._http.timeout.as_dict()},
            )
            response = await self._http.send(request, stream=True)
            try:
                if not response.is_success:
                    raise _declined(response, b"".join([each async for each in _limited(response)]))
                is_streamed = response.headers.get("content-type", "").startswith("text/event-stream")
                yield _chunks(response) if is_streamed else _whole(response)
            finally:
                await response.aclose()

    async def close(self) -> None:
        await self._http.aclose()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except httpx.TimeoutException as error:
            raise timed_out(self.endpoint.timeout) from error
        except httpx.ConnectError as error:
            raise Unreachable(f"the LLM cannot be reached: see {settings.LLM_URL}") from error
        except httpx.HTTPError as error:
            raise broken_off() from error


def broken_off() -> Unavailable:
    return Unavailable("the LLM broke off its answer")


async def _limited(response: httpx.Response) -> AsyncIterator[bytes]:
    size = 0
    async for data in response.aiter_bytes():
        if (size := size + len(data)) > _LARGEST_REPLY:
            raise LlmError(f"the LLM's reply is over {_LARGEST_REPLY:,} bytes")
        yield data


async def _whole(response: httpx.Response) -> AsyncIterator[Json]:
    yield _parsed(b"".join([each async for each in _limited(response)]))


async def _chunks(response: httpx.Response) -> AsyncIterator[Json]:
    """Lines are cut as bytes: httpx would also cut them at U+2028, which JSON may hold."""
    rest, event = b"", list[bytes]()
    async for data in _limited(response):
        rest += data
        whole = len(rest) - rest.endswith(b"\r")
        *lines, begun = _LINE_END.split(rest[:whole])
        rest = begun + rest[whole:]
        for line in lines:
            if line.startswith(b"data:"):
                event.append(line[5:].strip())
            elif not line and (written := b"\n".join(event)):
                if written == b"[DONE]":
                    return
                event = []
                yield _parsed(written)


def _parsed(written: bytes) -> Json:
    """Some services send status 200 as soon as the model starts, and any later error in the body."""
    try:
        fields = json.loads(written)
    except (ValueError, RecursionError) as error:
        raise Garbled from error
    if not isinstance(fields, dict):
        raise Garbled
    if fields.get("error"):
        raise Declined(502, _error_in(fields), {})
    return fields


def _declined(response: httpx.Response, body: bytes) -> Declined:
    try:
        fields = _error_in(json.loads(body))
    except (ValueError, RecursionError):
        fields = {}
    if response.status_code == 401:
        # OpenAI's message has both ends of the key in it.
        fields = {"message": f"the LLM refused the service's own key, in {settings.LLM_KEY}"}
    waits = {name: response.headers.get(name, "") for name in ("retry-after", "retry-after-ms")}
    headers = {name: wait for name, wait in waits.items() if re.fullmatch(r"[0-9.]{1,12}", wait)}
    return Declined(response.status_code if response.is_error else 502, fields, headers)


def _error_in(body: object) -> Json:
    error = body.get("error", body) if isinstance(body, dict) else body
    return error if isinstance(error, dict) else {"message": error}
