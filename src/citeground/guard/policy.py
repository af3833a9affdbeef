"""What to do about each finding, from a TOML file."""

import os
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from citeground.documents.decoding import decode
from citeground.guard.messages import Messages, built_in_messages
from citeground.model.errors import PolicyError
from citeground.model.finding import Finding, Rule, Severity

PRESETS = ("strict", "advisory")
FORMAT_VERSION = 1
_LARGEST_FILE, _MOST_REPAIRS = 1_000_000, 5


class Action(StrEnum):
    """Gravest first."""

    BLOCK = "block"
    ANNOTATE = "annotate"
    REVIEW = "review"
    ALLOW = "allow"


@dataclass(frozen=True, slots=True, kw_only=True)
class Policy:
    name: str
    actions: Mapping[str, Action]
    """By rule, and by severity."""
    notices: Mapping[str, bool]
    messages: Mapping[str, Messages]
    """By language."""
    repairs: int
    least_confidence: float | None
    max_tokens: int | None
    logs_text: bool

    def action_for(self, finding: Finding) -> Action:
        return self.actions.get(finding.rule) or self.actions[finding.severity]


def read_policy(name_or_path: str | os.PathLike[str]) -> Policy:
    """A file changes the preset that it `extends`. A slip in one must not weaken the guard, so none is passed over."""
    source = os.fspath(name_or_path)
    own = {"extends": source} if name_or_path in PRESETS else _table_in(source)
    _only(own, ("format", "extends", "actions", "notices", "ask", "events", "messages"), source, "setting")
    if own.get("format", FORMAT_VERSION) != FORMAT_VERSION:
        raise PolicyError(f"{source}: this citeground reads policies of format {FORMAT_VERSION}; upgrade to read it")
    _only([extended := own.get("extends", PRESETS[0])], PRESETS, source, "preset")
    base = tomllib.loads(Path(__file__).with_name("presets").joinpath(f"{extended}.toml").read_text(encoding="utf-8"))
    actions = _section(own, "actions", dict.fromkeys(map(str, (*Severity, *Rule)), str), source)
    _only(actions.values(), list(map(str, Action)), source, "action")
    ask = base["ask"] | _section(own, "ask", {"repairs": int, "least-confidence": float, "max-tokens": int}, source)
    if not 0 <= ask["repairs"] <= _MOST_REPAIRS or not 0 <= ask.get("least-confidence", 0) <= 1:
        raise PolicyError(f"{source}: repairs must be from 0 to {_MOST_REPAIRS}, and least-confidence from 0 to 1")
    if ask.get("max-tokens", 1) < 1:
        raise PolicyError(f"{source}: max-tokens must be at least 1")
    return Policy(
        name=source if name_or_path in PRESETS else Path(source).stem,
        actions={name: Action(action) for name, action in (base["actions"] | actions).items()},
        notices=base["notices"] | _section(own, "notices", dict.fromkeys(base["notices"], bool), source),
        messages=_messages(own, source),
        repairs=ask["repairs"],
        least_confidence=ask.get("least-confidence"),
        max_tokens=ask.get("max-tokens"),
        logs_text=(base["events"] | _section(own, "events", {"text": bool}, source))["text"],
    )


def _table_in(source: str) -> dict[str, Any]:
    try:
        with Path(source).open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise PolicyError(f"{source}: is not {', '.join(PRESETS)} or a policy file ({cause})") from error
    if len(data) > _LARGEST_FILE:
        raise PolicyError(f"{source}: a policy is limited to {_LARGEST_FILE:,} bytes")
    try:
        return tomllib.loads(text := decode(data, source))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = '; put values in straight quotation marks, as in wrong = "block"' * ("“" in text or "«" in text)
        raise PolicyError(f"{source}: is not TOML: {error}{advice}") from error


def _messages(own: Mapping[str, Any], source: str) -> dict[str, Messages]:
    known = built_in_messages()
    languages = _section(own, "messages", dict.fromkeys(known, dict), source)
    return {
        language: {**words, **_section(languages, language, dict.fromkeys(words, str), source)}
        for language, words in known.items()
    }


def _section(own: Mapping[str, Any], name: str, kinds: Mapping[str, type], source: str) -> dict[str, Any]:
    if not isinstance(section := own.get(name, {}), dict):
        raise PolicyError(f"{source}: {name} must be a table, headed [{name}]")
    _only(section, kinds, source, f"entry of [{name}]")
    for key, value in section.items():
        if type(value) is not kinds[key] and (type(value), kinds[key]) != (int, float):
            words = {str: "text in quotation marks", bool: "true or false", int: "a whole number", float: "a number"}
            raise PolicyError(f"{source}: {key} must be {words.get(kinds[key], 'a table')}")
    return section


def _only(written: Collection[Any], known: Collection[str], source: str, what: str) -> None:
    for word in written:
        if not isinstance(word, str) or word not in known:
            from difflib import get_close_matches

            near = get_close_matches(str(word).lower(), known, 1)
            advice = f"did you mean {near[0]!r}?" if near else f"use one of {', '.join(known)}"
            raise PolicyError(f"{source}: {word!r} is no {what}; {advice}")
