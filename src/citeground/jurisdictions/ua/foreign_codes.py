"""Find the sections of German-style codes that a Ukrainian text cites. No source has them, so they stay unchecked."""

import re
from collections.abc import Iterator

from citeground.jurisdictions.ua.patterns import pattern
from citeground.model.citation import Citation, Kind

# "§ 433 BGB", "параграфа 823 Німецького цивільного уложення"
_SECTION = pattern(
    r"""(?: § | \b[Пп]араграф[а-яі]{0,3} ) \s{0,3} (?P<number> [0-9]{1,4} [a-z]? ) \s{1,3}
        (?P<name> (?: A?BGB | HGB | StGB | ZPO ) \b
          | (?: [Нн]імецьк | [Аа]встрійськ ) ого \s (?: \w{1,20} \s ){1,2} (?: уложення | кодексу )
          | [А-ЯІ]\w{1,20} \s (?: уложення | кодексу ) \s (?: Німеччини | ФРН | Австрії ) )""",
    re.VERBOSE,
)


def scan_foreign_codes(text: str) -> Iterator[Citation]:
    for found in _SECTION.finditer(text) if "§" in text or "араграф" in text else ():
        yield Citation(
            key=f"ua:?/{found['number']}",
            kind=Kind.STATUTE,
            jurisdiction="ua",
            text=found[0],
            start=found.start(),
            end=found.end(),
            name=found["name"],
        )
