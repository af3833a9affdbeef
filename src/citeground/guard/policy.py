"""What to do about each finding, from a TOML file."""

import os
import tomllib
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, cast

from citeground.documents.tables.toml_file import only, require_format, section, table_in
from citeground.guard.messages import Messages, built_in_messages
from citeground.model.errors import SettingsError
from citeground.model.finding import Finding, Rule, Severity

PRESETS = ("strict", "advisory")
FORMAT_VERSION = 1
_MOST_REPAIRS = 5


class Action(StrEnum):
    """Gravest first."""

    BLOCK = "block"
    REMOVE = "remove"
    """The sentence goes, and a mark in its place says why."""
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
    """A file changes the preset that it `extends`."""
    source = os.fspath(name_or_path)
    own = {"extends": source} if name_or_path in PRESETS else table_in(source, f"{', '.join(PRESETS)} or a policy file")
    only(own, ("format", "extends", "actions", "notices", "ask", "events", "messages"), source, "setting")
    require_format(own, FORMAT_VERSION, source)
    only([extended := own.get("extends", PRESETS[0])], PRESETS, source, "preset")
    base = tomllib.loads(Path(__file__).with_name("presets").joinpath(f"{extended}.toml").read_text(encoding="utf-8"))
    actions = section(own, "actions", dict.fromkeys(map(str, (*Severity, *Rule)), str), source)
    only(actions.values(), list(map(str, Action)), source, "action")
    ask = base["ask"] | section(own, "ask", {"repairs": int, "least-confidence": float, "max-tokens": int}, source)
    if not 0 <= ask["repairs"] <= _MOST_REPAIRS or not 0 <= ask.get("least-confidence", 0) <= 1:
        raise SettingsError(f"{source}: repairs must be from 0 to {_MOST_REPAIRS}, and least-confidence from 0 to 1")
    if ask.get("max-tokens", 1) < 1:
        raise SettingsError(f"{source}: max-tokens must be at least 1")
    return Policy(
        name=source if name_or_path in PRESETS else Path(source).stem,
        actions={name: Action(action) for name, action in (base["actions"] | actions).items()},
        notices=base["notices"] | section(own, "notices", dict.fromkeys(base["notices"], bool), source),
        messages=_messages(own, source),
        repairs=ask["repairs"],
        least_confidence=ask.get("least-confidence"),
        max_tokens=ask.get("max-tokens"),
        logs_text=(base["events"] | section(own, "events", {"text": bool}, source))["text"],
    )


def _messages(own: Mapping[str, Any], source: str) -> dict[str, Messages]:
    known = built_in_messages()
    languages = section(own, "messages", dict.fromkeys(known, dict), source)
    return {
        language: ChainMap(section(languages, language, dict.fromkeys(words, str), source), cast(dict[str, str], words))
        for language, words in known.items()
    }
