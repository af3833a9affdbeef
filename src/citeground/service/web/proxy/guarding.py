"""Make the completion that the client gets from the one that the model gave."""

import os
import time
from collections.abc import AsyncIterable
from dataclasses import replace

from citeground.guard.events import Event, emit
from citeground.guard.guard import About, Guard
from citeground.guard.guarded import Guarded
from citeground.guard.records import words_in_json
from citeground.guard.stream import AsyncStream
from citeground.llm.conversation import FILTERED
from citeground.llm.failures import Garbled
from citeground.llm.relay import Declined, Json
from citeground.service.web.proxy.asking import ToComplete
from citeground.service.web.proxy.gathering import Choice, Completion
from citeground.service.web.proxy.searches import is_a_search, may_be_searched_for
from citeground.service.web.proxy.side_fields import CALLS, Sieve, calls_in, is_a_label, logprobs_of


class Guarding:
    """One request's. Its methods check text, and so belong in a thread."""

    def __init__(self, guard: Guard, asked: ToComplete, model: str, trace_id: str | None, secret: str | None) -> None:
        def record(event: Event) -> None:
            emit(replace(event, trace_id=trace_id), guard.sink)

        self.completion, self.wants_json = Completion(secret), asked.wants_json
        self._forces_a_call, self._typed = asked.forces_a_call, asked.said_by("user")
        self._guard = Guard(guard.policy, checker=guard.checker, sink=record)
        self.sieve = Sieve(Guard(guard.policy, checker=guard.checker), asked.about(), secret)
        self._model, self._trace_id, self._head = model, trace_id, Json()
        # A source or a forum that cannot be read is refused before the model is paid for an answer.
        self.sieve.guard.check_output("", **self.sieve.about)

    def head(self) -> Json:
        """What every chunk repeats. It is settled once, so that it cannot spell anything out."""
        if not self._head:
            given = self.completion.fields
            self._head = {"id": f"chatcmpl-{os.urandom(12).hex()}", "model": self._model}
            self._head |= {name: given[name] for name in ("id", "model") if is_a_label(given.get(name))}
            self._head["created"] = given["created"] if isinstance(given.get("created"), int) else int(time.time())
        return self._head

    def stream(self, chunks: AsyncIterable[str]) -> AsyncStream:
        return self._guard.astream(chunks, **self._about())

    def finish(self, streamed: dict[int, Guarded]) -> Json:
        """`streamed` has the results of the choices whose content has gone out already."""
        if not self.completion.choices:
            raise Garbled
        done = [self._choice(each, streamed.get(index)) for index, each in sorted(self.completion.choices.items())]
        own, withheld = self.head() | {"object": "chat.completion"}, list[str]()
        others = self.sieve.passing({k: v for k, v in self.completion.fields.items() if k not in own}, withheld)
        verdicts = {
            "policy": self._guard.policy.name,
            "trace_id": self._trace_id,
            "blocked": any(verdict["blocked"] for _, verdict in done),
            "withheld": withheld,
            "choices": [verdict for _, verdict in done],
        }
        return own | others | {"choices": [choice for choice, _ in done], "citeground": verdicts}

    def error_of(self, declined: Declined) -> Json:
        """An error can quote what the model wrote."""
        return {"message": str(declined)} | self.sieve.passing(self.sieve.without_the_key(declined.fields), [])

    def _about(self) -> About:
        return {**self.sieve.about, "model": self.head()["model"]}

    def _words_in(self, written: str) -> str:
        return words_in_json(written, self.sieve.day)

    def _only_searches(self, tool: str, arguments: str) -> bool:
        if not is_a_search(tool, arguments):
            return False
        guarded = self.sieve.guard.check_output(self._words_in(arguments), **self.sieve.about)
        return may_be_searched_for(guarded, self._typed, self.sieve.day)

    def _choice(self, choice: Choice, guarded: Guarded | None) -> tuple[Json, Json]:
        original, withheld = "".join(choice.pieces), list[str]()
        calls = calls_in(choice.message) if self._forces_a_call else ()
        parts = [original, *(arguments for tool, arguments in calls if not self._only_searches(tool, arguments))]
        answer = "\n\n".join(map(self._words_in, filter(None, parts))) if self.wants_json else original
        if not guarded and any(part.strip() for part in parts):
            guarded = self._guard.check_output(answer, **self._about())
        is_changed = bool(guarded and (guarded.blocked or guarded.answer != guarded.original))
        message = self.sieve.passing(choice.message, withheld, is_changed=is_changed)
        message |= {
            "role": "assistant",
            "content": guarded.text if guarded and not self.wants_json else original or None,
        }
        fields = dict(choice.fields)
        reason, logprobs = fields.pop("finish_reason"), fields.pop("logprobs", None)
        if guarded and is_changed and self.wants_json:
            # Marks or reasons would break the client's schema.
            message |= {"content": None, "refusal": guarded.text}
            if self._forces_a_call:
                withheld += [name for name in CALLS if message.pop(name, None)]
                reason = FILTERED
        # A call must still be answered, or the conversation cannot go on.
        if guarded and guarded.blocked and not message.get("tool_calls"):
            reason = FILTERED
        # Token ids would spell out the reasoning too.
        fields = self.sieve.passing(fields, withheld, is_changed=is_changed or bool(withheld))
        own = None if is_changed else logprobs_of(original, logprobs)
        withheld += ["logprobs"] * bool(logprobs and not own)
        fields |= {"index": choice.index, "message": message, "logprobs": own}
        verdict = {"index": choice.index, **_verdict(guarded), "withheld": withheld}
        records = [self._words_in(arguments) for _, arguments in calls_in(message)]
        verdict["doubtful_tool_calls"] = not all(
            map(self.sieve.is_sound, [[message.get(name) for name in CALLS], *records])
        )
        return fields | {"finish_reason": reason if is_a_label(reason) else "stop"}, verdict


def _verdict(guarded: Guarded | None) -> Json:
    """It leaves out the original, which the client is not to have."""
    if not guarded:
        return {
            "id": None,
            "blocked": False,
            "requires_review": False,
            "notices": [],
            "citations": [],
            "objections": [],
        }
    return {
        "id": guarded.id,
        "blocked": guarded.blocked,
        "requires_review": guarded.requires_review,
        "notices": list(guarded.notices),
        "citations": [
            {"citation": each.label, "key": each.key, "verdict": each.verdict, "link": each.link}
            for each in guarded.report.citations
        ],
        "objections": [
            {"rule": each.finding.rule, "action": each.action, "key": each.key, "message": each.finding.message}
            for each in guarded.objections
        ],
    }
