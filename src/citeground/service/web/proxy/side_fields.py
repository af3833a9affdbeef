"""Keep text from going round the guard in a field other than the answer."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from citeground.guard.guard import About, Guard
from citeground.guard.records import IDENTIFIER, words_in_json
from citeground.llm.relay import HIDDEN, Json
from citeground.model.errors import OUTAGES, CitegroundError
from citeground.model.finding import Rule

_LABEL = re.compile(r"[A-Za-z0-9_./:@+=-]{1,200}")
CALLS = ("tool_calls", "function_call")
_Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sieve:
    """`guard` has no sink: an event is about an answer."""

    guard: Guard
    about: About
    secret: str | None

    @property
    def day(self) -> date:
        return self.about.get("as_of") or date.today()

    def passing(self, fields: Json, withheld: list[str], *, is_changed: bool = False) -> Json:
        """The fields that may go on. The names of the others are added to `withheld`.

        Beside an answer that the guard has changed, a string or a list may be the original in some other form.
        """
        passed = {}
        for name, value in fields.items():
            if name in CALLS and value:
                passed[name] = self._calls(value, withheld)
            elif not IDENTIFIER.fullmatch(name) and not self.is_sound(name):
                withheld.append("a field whose name is text")
            elif value and (name == "audio" or (is_changed and _can_hold_text(value)) or not self.is_sound(value)):
                withheld.append(name)
            else:
                passed[name] = value
        return passed

    def is_sound(self, value: object) -> bool:
        if not (text := _readings(value, self.day)):
            return True
        if self.secret and self.secret in text:
            return False
        try:
            guarded = self.guard.check_output(text, **self.about)
        except OUTAGES:
            raise
        except CitegroundError:  # It is too long to check.
            return False
        # Reasoning is full of statements with no citation, and a mark on those is no reason to lose it.
        is_only_uncited = all(each.finding.rule is Rule.UNCITED_CLAIM for each in guarded.objections)
        return not guarded.blocked and (guarded.answer == text or is_only_uncited)

    def without_the_key(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.without_the_key(name): self.without_the_key(each) for name, each in value.items()}
        if isinstance(value, list):
            return list(map(self.without_the_key, value))
        return value.replace(self.secret, HIDDEN) if self.secret and isinstance(value, str) else value

    def _calls(self, call: object, withheld: list[str]) -> Any:
        """The arguments are for a program, which may well be asked to look up a doubtful citation."""
        if isinstance(call, list):
            return [self._calls(each, withheld) for each in call if isinstance(each, dict)]
        if not isinstance(call, dict):
            return None
        own = {name: self._calls(call[name], withheld) for name in ("function", "custom") if name in call}
        own |= {name: call[name] for name in ("arguments", "input") if name in call}
        own |= {name: call[name] for name in ("id", "type", "name") if is_a_label(call.get(name))}
        return own | self.passing({name: value for name, value in call.items() if name not in own}, withheld)


def calls_in(message: Json) -> Iterator[tuple[str, str]]:
    """Each one's tool, and its arguments as JSON or as free text."""
    waiting = [message.get(name) for name in CALLS]
    for call in waiting:
        if isinstance(call, list):
            waiting += call
        elif isinstance(call, dict):
            waiting += call.get("function"), call.get("custom")
            for given in filter(None, (call.get("arguments"), call.get("input"))):
                yield str(call.get("name") or ""), given if isinstance(given, str) else json.dumps(given)


def is_a_label(value: object) -> bool:
    """An id or a name, which has no room for a sentence."""
    return isinstance(value, str) and bool(_LABEL.fullmatch(value))


def logprobs_of(answer: str, logprobs: object) -> Json | None:
    """Those of the answer's own tokens, if they spell it. The other candidates would spell text that nobody checked."""
    tokens = logprobs.get("content") if isinstance(logprobs, dict) else None
    if not isinstance(tokens, list) or not all(map(_is_a_token, tokens)):
        return None
    own = [
        {"token": each["token"], "logprob": each["logprob"], "top_logprobs": []}
        | {"bytes": list(each["token"].encode(errors="replace"))}
        for each in tokens
    ]
    return {"content": own, "refusal": None} if "".join(each["token"] for each in tokens) == answer else None


def _unless_an_identifier(name: str) -> str:
    return "" if IDENTIFIER.fullmatch(name) else name


def _is_a_token(each: object) -> bool:
    return isinstance(each, dict) and isinstance(each.get("token"), str) and type(each.get("logprob")) in (int, float)


def _can_hold_text(value: object) -> bool:
    return any(map(_can_hold_text, value.values())) if isinstance(value, dict) else isinstance(value, str | list)


def _readings(value: object, day: date) -> str:
    """Its strings side by side; and, since a list may hold the pieces of one text, those at each path run together."""
    leaves = list(_leaves(value, ()))
    if not any(isinstance(leaf, str) and leaf for _, leaf in leaves):
        return ""
    pieces: dict[_Path, list[str]] = {}
    for path, leaf in leaves:
        if isinstance(leaf, str):
            pieces.setdefault(path, []).append(leaf)
    readings = [" ".join(str(leaf) for _, leaf in leaves), *("".join(each) for each in pieces.values() if each[1:])]
    readings += [words_in_json(each, day) for each in readings if "\\u" in each]
    return "\n\n".join(readings)


def _leaves(value: object, path: _Path) -> Iterator[tuple[_Path, object]]:
    if isinstance(value, dict):
        for name, each in value.items():
            if _unless_an_identifier(name):
                yield path, name
            yield from _leaves(each, (*path, name))
    elif isinstance(value, list):
        for each in value:
            yield from _leaves(each, path)
    elif not isinstance(value, bool | None):
        yield path, value
