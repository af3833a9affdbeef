"""The language in which findings, reports and the guard's notices are worded.

The code has English templates with named fields, and `catalogues/` has their translations. A `phrase` is its English
words, so it can be compared, cached and kept as evidence. It is translated by `local`, when it is shown.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path
from typing import Self

from citeground.model.errors import CitegroundError

ENGLISH = "en"
LANGUAGES = ENGLISH, "uk"
_spoken = ContextVar("language", default=ENGLISH)
# "720-IX or 901-VIII", "10-рп/2008", "2025-01-09"
_NUMBERS = re.compile(r"([0-9][^\s,]*(?: or [0-9][^\s,]*)*)")


class _Phrase(str):
    """English words that remember how they were made. Any method of `str` gives the plain English."""

    template: str
    fields: Mapping[str, object] | None = None
    """None for a stored value, in which a brace is only a brace."""
    is_capitalized = False

    def __deepcopy__(self, _memo: object) -> Self:
        return self


def phrase(template: str, /, **fields: object) -> str:
    return _made(template.format_map(fields), template, fields)


def plural(one: str, many: str, count: int, /, **fields: object) -> str:
    """A phrase whose form depends on `count`, which is also a field. The catalogue has its forms under `many`."""
    fields["count"] = count
    return _made((one if count == 1 else many).format_map(fields), many, fields)


def stored(value: str) -> str:
    """A value from a store or a table, such as a source's title. One that the catalogue lacks is shown as it is."""
    return value if isinstance(value, _Phrase) else _made(value, str(value), None)


def instrument(cause: str) -> str:
    """What a store says began, changed or ended a provision, such as "removed by Law 720-IX of 2020-06-17".

    The catalogue has it with `{n1}`, `{n2}` and so on in place of its numbers and dates.
    """
    pieces = _NUMBERS.split(cause.replace("{", "{{").replace("}", "}}"))
    fields: dict[str, object] = {}
    for at in range(1, len(pieces), 2):
        name = f"n{len(fields) + 1}"
        fields[name], pieces[at] = _numbers(pieces[at]), f"{{{name}}}"
    return _made(cause, "".join(pieces), fields)


def _numbers(written: str) -> object:
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", written):
        with suppress(ValueError):
            return date.fromisoformat(written)
    return joined(phrase(" or "), written.split(" or "))


def joined(separator: str, parts: Iterable[str]) -> str:
    """`separator.join(parts)`, in which each can still be translated."""
    fields = {f"part{number}": part for number, part in enumerate(parts)}
    return phrase("{separator}".join(f"{{{name}}}" for name in fields), separator=separator, **fields)


def capitalized(words: str) -> str:
    made = _made(words[:1].upper() + words[1:], "{words}", {"words": words})
    made.is_capitalized = True
    return made


def field_of(words: str, name: str) -> object:
    """What a phrase was given for that field, if anything."""
    return words.fields.get(name) if isinstance(words, _Phrase) and words.fields else None


def _made(english: str, template: str, fields: Mapping[str, object] | None) -> _Phrase:
    made = _Phrase(english)
    made.template, made.fields = template, fields
    return made


def local(words: str) -> str:
    """The words in the language being spoken. Any that are not a phrase, such as a document's own, stay as they are."""
    if not isinstance(words, _Phrase):
        return words
    if (language := _spoken.get()) == ENGLISH:
        return str(words)
    form = catalogue(language).get(words.template, words.template)
    if not isinstance(form, str):
        count = field_of(words, "count")
        form = form[_ukrainian_form(count)] if isinstance(count, int) else words.template
    if words.fields is not None:
        form = form.format_map({name: _local_field(value) for name, value in words.fields.items()})
    return form[:1].upper() + form[1:] if words.is_capitalized else form


def say(template: str, /, **fields: object) -> str:
    """A phrase that is shown at once."""
    return local(phrase(template, **fields))


def _local_field(value: object) -> object:
    if isinstance(value, date):
        return f"{value.day:02}.{value.month:02}.{value.year}"
    return local(value) if isinstance(value, str) else value


def _ukrainian_form(count: int) -> int:
    """1 рік, 2 роки, 5 років; and 21 рік, but 11 років."""
    if 11 <= count % 100 <= 14:
        return 2
    return 0 if count % 10 == 1 else 1 if 2 <= count % 10 <= 4 else 2


@cache
def catalogue(language: str) -> Mapping[str, str | list[str]]:
    return tomllib.loads(Path(__file__).with_name("catalogues").joinpath(f"{language}.toml").read_text("utf-8"))


def spoken() -> str:
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """It holds for this thread or task alone."""
    if language not in LANGUAGES:
        raise CitegroundError(f"the language must be one of {', '.join(LANGUAGES)}")
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)
