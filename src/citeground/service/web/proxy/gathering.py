"""Put a completion together from its chunks, so that each field is checked whole however it was cut."""

from dataclasses import dataclass, field
from typing import Any

from citeground.llm.failures import Garbled
from citeground.llm.relay import HIDDEN, Json, broken_off
from citeground.service.web.proxy.asking import MOST_CHOICES, is_text, text_of

# A delta repeats these, and continues any other string.
_REPEATED = ("type", "id", "format")
# The first is a verdict that only this service may give, and the second pads chunks that are not passed on.
_DROPPED = ("choices", "citeground", "obfuscation")


@dataclass(slots=True)
class Choice:
    index: int
    secret: str | None
    pieces: list[str] = field(default_factory=list)
    message: Json = field(default_factory=dict)
    """Its fields other than the content."""
    fields: Json = field(default_factory=dict)
    _held: str = ""

    def take(self, part: Json) -> str:
        """The content that is new."""
        message = part.get("delta") or part.get("message") or {}
        if not isinstance(message, dict):
            raise Garbled
        others = {name: value for name, value in message.items() if name not in ("role", "content")}
        if isinstance(content := message.get("content"), list):
            others["content_parts"] = [each for each in content if not is_text(each)] or None
        elif not isinstance(content, str | None):
            raise Garbled
        _merge(self.message, others, joins=True)
        _merge(self.fields, {k: v for k, v in part.items() if k not in ("index", "delta", "message")}, joins=False)
        return self._without_the_key(text_of(content))

    def rest(self) -> str:
        if not self.fields.get("finish_reason") or self.fields["finish_reason"] == "error":
            raise broken_off()
        self.pieces.append(self._held)
        return self._held

    def _without_the_key(self, text: str) -> str:
        """What may be the start of the key waits for the next chunk."""
        if secret := self.secret:
            text = (self._held + text).replace(secret, HIDDEN)
            starts = range(max(len(text) - len(secret), 0), len(text))
            cut = next((at for at in starts if secret.startswith(text[at:])), len(text))
            text, self._held = text[:cut], text[cut:]
        self.pieces.append(text)
        return text


@dataclass(slots=True)
class Completion:
    secret: str | None
    fields: Json = field(default_factory=dict)
    choices: dict[int, Choice] = field(default_factory=dict)

    def take(self, chunk: Json) -> list[tuple[Choice, str]]:
        """Each choice that the chunk adds to, with its new content."""
        self.fields |= {name: value for name, value in chunk.items() if value is not None and name not in _DROPPED}
        parts, added = chunk.get("choices") or [], []
        if not isinstance(parts, list):
            raise Garbled
        for place, part in enumerate(parts):
            index = part.get("index", place) if isinstance(part, dict) else None
            if not isinstance(index, int) or not 0 <= index < MOST_CHOICES:
                raise Garbled
            choice = self.choices.setdefault(index, Choice(index, self.secret))
            if "message" in part and "delta" not in part:
                part = part | {"finish_reason": part.get("finish_reason") or "stop"}
            added.append((choice, choice.take(part)))
        return added


def _merge(whole: Json, part: Json, *, joins: bool) -> None:
    for name, new in part.items():
        old = whole.get(name)
        if isinstance(new, dict) and isinstance(old, dict):
            _merge(old, new, joins=joins)
        elif isinstance(new, list):
            whole[name] = _extended(old if isinstance(old, list) else [], new, joins)
        elif isinstance(new, str) and isinstance(old, str) and (not new or (joins and name not in _REPEATED)):
            whole[name] = old + new
        elif new is not None or name not in whole:
            whole[name] = new


def _extended(items: list[Any], more: list[Any], joins: bool) -> list[Any]:
    """An item with an index, such as a tool call, continues the earlier one with that index."""
    earlier = {each["index"]: each for each in items[-MOST_CHOICES:] if _has_an_index(each)}
    for item in more:
        if _has_an_index(item) and (same := earlier.get(item["index"])) and not _is_another(same, item):
            _merge(same, item, joins=joins)
        else:
            items.append(item)
    return items


def _has_an_index(item: object) -> bool:
    return isinstance(item, dict) and isinstance(item.get("index"), int)


def _is_another(earlier: Json, item: Json) -> bool:
    """Some services give every call the index 0."""
    return bool(earlier.get("id") and item.get("id") and earlier["id"] != item["id"])
