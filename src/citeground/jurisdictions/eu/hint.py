"""Tell whether a text might cite EU law, at a fraction of the cost of loading the grammar.

Each pattern starts with a literal, and a rare character is found with `str.find`, since `re` is several times slower
on anything else.
"""

import re
from collections.abc import Iterator

from citeground.jurisdictions.scanning.anchors import matches_at

_REACH = 700

_TYPES = ("regulation", "directive", "decision", "recommendation", "case")
_BEFORE_A_NUMBER = (
    *_TYPES,
    *(f"{type_}s" for type_ in _TYPES),
    *(f"{domain})" for domain in ("eu", "ec", "euratom", "cfsp", "jha", "ecsc")),
    *("reg.", "dir."),
)
_DASHES = ("-", "‐", "‑", "–")
_ECR = re.compile(r"\]\s*+E\.?\s*+C\.?\s*+R")
# Not "Art. 1, § 8" of a constitution, nor Texas's "Article 11.07".
_ARTICLE = re.compile(r"rt(?<=\b[Aa]rt)(?:icles?|s?\.?)\s*+[0-9]++(?!\.[0-9][0-9]|,?\s*+(?:§|[Ss]ec))")


def might_cite(text: str) -> bool:
    return (
        any(_is_in_an_eu_number(text, slash) for slash in _positions("/", text))
        or any(matches_at("]", _ECR, text))
        or "EU:" in text
        or bool(_ARTICLE.search(text))
    )


def _is_in_an_eu_number(text: str, slash: int) -> bool:
    """True of the slash in "Directive 95/46", "(EC) No 1/2003", "Case 26/62" and "C-131/12"."""
    if not (text[slash - 1 : slash].isdigit() and text[slash + 1 : slash + 2].isdigit()):
        return False
    before = text[max(0, slash - _REACH) : slash].rstrip("0123456789").rstrip()
    if before.endswith(_DASHES):
        return before[:-1].rstrip().endswith(("C", "T", "F"))
    return before.removesuffix("No.").removesuffix("No").rstrip()[-20:].lower().endswith(_BEFORE_A_NUMBER)


def _positions(character: str, text: str) -> Iterator[int]:
    position = text.find(character)
    while position >= 0:
        yield position
        position = text.find(character, position + 1)
