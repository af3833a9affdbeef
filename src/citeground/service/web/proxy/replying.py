"""Ask the model, and send the client its guarded answer, whole or as a stream."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from citeground.guard.guarded import Guarded
from citeground.llm.failures import Garbled, LlmError
from citeground.llm.relay import Declined, Json, Relay, broken_off
from citeground.model.errors import OUTAGES, CitegroundError
from citeground.service.web.bodies import json_response
from citeground.service.web.problems import PROXY, fields_of_a_problem, outage
from citeground.service.web.proxy.guarding import Guarding

_log = logging.getLogger("citeground")
_STREAM_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-cache"),
    (b"x-accel-buffering", b"no"),
]
_LONGEST_SILENCE = 5


@dataclass(slots=True)
class _Flow:
    """The content of one choice, on its way to the guard."""

    waiting: asyncio.Queue[str | LlmError | None] = field(default_factory=asyncio.Queue)

    async def __aiter__(self) -> AsyncIterator[str]:
        while (piece := await self.waiting.get()) is not None:
            if isinstance(piece, LlmError):
                raise piece
            yield piece


class Reply(Response):
    """It is sent while it is made, so that a client who hangs up is noticed, even one who asked for no stream."""

    def __init__(self, relay: Relay, body: Json, guarding: Guarding) -> None:
        super().__init__()
        self._relay, self._body, self._guarding = relay, body, guarding
        self._is_streamed, self._last_sent = bool(body.get("stream")), 0.0
        self._flows: dict[int, _Flow] = {}
        self._showing: dict[int, asyncio.Task[Guarded]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._send = send
        work, hung_up = asyncio.create_task(self._reply(scope, receive)), asyncio.create_task(_hang_up(receive))
        try:
            await asyncio.wait([work, hung_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            work.cancel()
            hung_up.cancel()
            await asyncio.wait([work])
        if not work.cancelled():
            work.result()
        elif not self._last_sent:
            # The status is for the log: nginx's, for a client that has gone.
            await Response(status_code=499)(scope, receive, send)

    async def _reply(self, scope: Scope, receive: Receive) -> None:
        status, headers = 200, dict[str, str]()
        try:
            fields = await self._completion()
        except (CitegroundError, RecursionError) as error:
            status, headers, fields = await self._failure(error)
        fields = self._guarding.sieve.without_the_key(fields)
        if not self._last_sent:
            await json_response(fields, status, headers)(scope, receive, self._send)
            return
        for chunk in _last_chunks(fields, self._guarding.head(), set(self._showing)) if status == 200 else [fields]:
            await self._event(chunk)
        await self._send({"type": "http.response.body", "body": b"data: [DONE]\n\n"})

    async def _completion(self) -> Json:
        completion = self._guarding.completion
        try:
            async with self._relay.ask(self._body) as chunks:
                async for chunk in chunks:
                    for choice, content in completion.take(chunk):
                        self._pass_on(choice.index, content)
                    if self._is_streamed and time.monotonic() - self._last_sent > _LONGEST_SILENCE:
                        await self._write(": checking\n\n")
            for index, content in [(each.index, each.rest()) for each in completion.choices.values()]:
                self._pass_on(index, content)
            for flow in self._flows.values():
                flow.waiting.put_nowait(None)
            streamed = {index: await asyncio.shield(task) for index, task in self._showing.items()}
        finally:
            # An answer that was cut short keeps back what it had held, and still has its event.
            for flow in self._flows.values():
                flow.waiting.put_nowait(broken_off())
            await asyncio.gather(*self._showing.values(), return_exceptions=True)
        return await asyncio.to_thread(self._guarding.finish, streamed)

    def _pass_on(self, index: int, content: str) -> None:
        if not self._is_streamed or self._guarding.wants_json:
            return
        if index not in self._flows:
            # The blank lines before a tool call are no answer, and get no notice.
            if not content.strip():
                return
            content = "".join(self._guarding.completion.choices[index].pieces)
            self._flows[index] = _Flow()
            self._showing[index] = asyncio.create_task(self._show(index))
        if self._showing[index].done():
            self._showing[index].result()
        self._flows[index].waiting.put_nowait(content)

    async def _show(self, index: int) -> Guarded:
        head, delta = self._guarding.head(), {"role": "assistant"}
        stream = await asyncio.to_thread(self._guarding.stream, self._flows[index])
        async for piece in stream:
            choice = {"index": index, "delta": delta | {"content": piece}, "finish_reason": None}
            await self._event(_chunk(head, [choice]))
            delta = {}
        return stream.result

    async def _failure(self, error: Exception) -> tuple[int, dict[str, str], Json]:
        if isinstance(error, Declined):
            fields = await asyncio.to_thread(self._guarding.error_of, error)
            return error.status, error.headers, {"error": fields, "detail": str(error)}
        if isinstance(error, OUTAGES):
            status, why = 503, outage(error)
        else:
            _log.warning("a completion failed: %s", error)
            status, why = 502, str(error if isinstance(error, CitegroundError) else Garbled())
        return status, {}, fields_of_a_problem(PROXY, why)

    async def _event(self, fields: Json) -> None:
        await self._write(f"data: {json.dumps(self._guarding.sieve.without_the_key(fields))}\n\n")

    async def _write(self, text: str) -> None:
        is_first, self._last_sent = not self._last_sent, time.monotonic()
        if is_first:
            await self._send({"type": "http.response.start", "status": 200, "headers": _STREAM_HEADERS})
        await self._send({"type": "http.response.body", "body": text.encode(), "more_body": True})


async def _hang_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _chunk(head: Json, choices: list[Json]) -> Json:
    return head | {"object": "chat.completion.chunk", "choices": choices}


def _last_chunks(completion: Json, head: Json, shown: set[int]) -> list[Json]:
    """All that waited for the end. Only the very last has the usage and the verdicts, since clients add chunks up."""
    chunks = []
    for choice in completion["choices"]:
        delta = choice.pop("message")
        if choice["index"] in shown:
            del delta["role"], delta["content"]
        if isinstance(calls := delta.get("tool_calls"), list):
            delta["tool_calls"] = [call | {"index": index} for index, call in enumerate(calls)]
        chunks.append(_chunk(head, [{"index": choice["index"], "delta": delta, "finish_reason": None}]))
        chunks.append(_chunk(head, [choice | {"delta": {}}]))
    return [*chunks[:-1], completion | chunks[-1]]
