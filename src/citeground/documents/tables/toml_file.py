"""Read a file of settings. A slip in one must not weaken a check, so none is passed over."""

import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from citeground.documents.decoding import decode
from citeground.model.errors import DocumentError, SettingsError

_LARGEST_FILE = 1_000_000
_LINE_NUMBER = re.compile(r"at line ([0-9]+)")
_STRAIGHT_MARKS = 'put values in straight quotation marks, as in name = "value"'
# The first that matches the faulty line is the advice.
_SLIPS = {
    r"^\{\\rtf": "save it as plain text",
    r"=\s*[“”„«‘’]": _STRAIGHT_MARKS,
    r"^[^\"'#]*\xa0": "the line has a no-break space, so type its spaces again",
    r"=\s*[0-9]+(?:,[0-9]|[0-9.]*\s*%)": "write a number with a point and no sign, as 0.02 for 2%",
    r"=\s*(?i:true|false|yes|no|on|off)\s*(?:#|$)": "write true or false, in small letters",
    r"=\s*[^\W\d]": _STRAIGHT_MARKS,
    r'=\s*"[^"]*\\': "write each backslash twice",
}


def table_in(source: str, expected: str) -> dict[str, Any]:
    """`expected` is what `source` should have been, as in "a policy file"."""
    try:
        with Path(source).open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise SettingsError(f"{source}: is not {expected} ({getattr(error, 'strerror', error)})") from error
    if len(data) > _LARGEST_FILE:
        raise SettingsError(f"{source}: a file of settings is limited to {_LARGEST_FILE:,} bytes")
    try:
        return tomllib.loads(text := decode(data, source))
    except DocumentError as error:
        raise SettingsError(f"{source}: is not plain text in one encoding; save it as text in UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{source}: is not TOML: {error}{_advice(text, error)}") from error
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{source}: is not TOML: a value is too long, or nested too deeply") from error


def _advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line is not shown, since a webhook's address is a secret."""
    number = _LINE_NUMBER.search(str(error))
    line = text.split("\n")[int(number[1]) - 1 if number else -1][:200]
    return next((f"; {advice}" for slip, advice in _SLIPS.items() if re.search(slip, line)), "")


def require_format(own: Mapping[str, Any], known: int, source: str) -> None:
    if type(version := own.get("format", known)) is not int:
        raise SettingsError(f"{source}: format must be a whole number, as in format = {known}")
    if version != known:
        raise SettingsError(f"{source}: this citeground reads such files of format {known}; upgrade to read it")


def section(own: Mapping[str, Any], name: str, kinds: Mapping[str, type], source: str) -> dict[str, Any]:
    if not isinstance(found := own.get(name, {}), dict):
        raise SettingsError(f"{source}: {name} must be a table, headed [{name}]")
    only(found, kinds, source, f"entry of [{name}]")
    for key, value in found.items():
        if type(value) is not kinds[key] and (type(value), kinds[key]) != (int, float):
            words = {str: "text in quotation marks", bool: "true or false", int: "a whole number", float: "a number"}
            raise SettingsError(f"{source}: {key} must be {words.get(kinds[key], 'a table')}")
    return found


def only(written: Collection[Any], known: Collection[str], source: str, what: str) -> None:
    for word in written:
        if not isinstance(word, str) or word not in known:
            from difflib import get_close_matches

            near = get_close_matches(str(word).lower(), known, 1)
            advice = f"did you mean {near[0]!r}?" if near else f"use one of {', '.join(known)}"
            raise SettingsError(f"{source}: {word!r} is no {what}; {advice}")
