"""The part, point and paragraph of an article that a citation points to."""

import re
from functools import lru_cache

from citeground.jurisdictions.ua.patterns import pattern
from citeground.jurisdictions.ua.spelling import APOSTROPHES, DASHES, QUOTES, stem
from citeground.jurisdictions.ua.vocabulary import ORDINALS

# "ч.", "ч.ч.", "частиною", "пп.", "підпунктах", "абз."
_REST_OF_UNIT = r"""(?:
    (?<=[чЧ])(?:астин[а-яі]{0,3}|аст[иь][а-я]{0,2}|\.\s?ч\.|ч?\.|(?=\s?[0-9]))
  | (?<=[пП])(?:(?:ідп|одп)?ункт[а-яі]{0,3}|ідп\.|\.\s?п\.|п?\.|п?(?=\s?[0-9]))
  | (?<=[аА])бз(?:ац[а-яі]{0,3}|\.)
)\.?"""
_UNIT = rf"[чЧпПаА]{_REST_OF_UNIT}"
# "п`ятої", "двадцять третьою"
_ORDINAL = rf"""(?:(?:двадцять|тридцять)\s+)?
    (?:перш|друг|трет|четверт|шост|сьом|восьм|(?:п|дев)[{APOSTROPHES}"]?ят|[а-яі]{{2,7}}(?:дцят|сят))
    [а-яії]{{1,11}}"""
# "2", "4.3.1", "2-1", "«а»", "а)"
_VALUE = rf"""(?:
    [0-9]{{1,3}}(?>(?:[.-][0-9]{{1,3}}){{0,4}})(?![0-9])(?:[.)](?=\s{{0,9}}[а-я]))?
  | {_ORDINAL}
  | [{QUOTES}][а-яіїєґa-z](?:-[0-9])?[{QUOTES}] | [а-яіїєґ]\)
)"""
_AND = rf"\s{{0,9}}+(?:[,{DASHES}]|(?:та|і|i|й|и|або|чи)\b)\s{{0,9}}+"

# "пункту 5 частини 1 та частини 2 ", ending where the article word starts
_LEADING = pattern(
    rf"""[чЧпПаА](?<![^\W\d].){_REST_OF_UNIT}\s{{0,9}}+
    (?>(?:{_VALUE}(?:{_AND}(?!\Z)|\s{{0,60}}+)(?:{_UNIT}\s{{0,9}}+(?!\Z))?){{1,40}})\Z""",
    re.VERBOSE,
)
# " ч. 3 п. 3", ", пункт 20". "ч. 2, 279" goes on to another article, so only one digit continues a pin.
_TRAILING = pattern(
    rf"""(?>(?:,?\s{{0,9}}+{_UNIT}\s{{0,9}}+{_VALUE}(?>(?:{_AND}[0-9](?![0-9-])(?!\s{{0,9}}[чп]\.)){{0,9}})){{1,3}})
    (?!\s{{0,9}}[рР]озд)""",
    re.VERBOSE,
)
_ARTICLE_WORD = pattern(r"[сСcC]т(?<![^\W\d]..)(?:\.|ат)")
_TOKEN = pattern(rf"[0-9]+(?:\.[0-9]+)*|[^\W\d]+(?:[{APOSTROPHES}]\w+)?|[{DASHES}]")
_LONGEST_LEAD = 130


def leading_pin(text: str, floor: int, article: int) -> re.Match[str] | None:
    """The pin just before the article word at `article`, starting no earlier than `floor`."""
    return _LEADING.search(text, max(floor, article - _LONGEST_LEAD), article)


def trailing_pin(text: str, position: int) -> re.Match[str] | None:
    """The pin just after an article, unless it leads into the next one: "ст. 160, ч. 3 ст. 161"."""
    pin = _TRAILING.match(text, position)
    article = pin and _ARTICLE_WORD.search(text, pin.end(), position + _LONGEST_LEAD)
    lead = article and leading_pin(text, position, article.start())
    if pin and lead and lead.start() < pin.end():
        # In "ст. 247 ч. 2, ч. 3 ст. 161" the comma divides them.
        own = _TRAILING.match(text, position, max(position, text.find(",", position, pin.end())))
        return own if own and text.startswith(",", own.end()) else None
    return pin


@lru_cache(maxsize=2048)
def normal_pin(written: str) -> str:
    """ "пункту 2 частини п`ятої" gives "п. 2 ч. 5"."""
    pin, is_after_value, tens = "", False, 0
    for token in _TOKEN.findall(written):
        word = token.lower()
        ordinal = ORDINALS.get(stem(word)) or ORDINALS.get(stem(word).removesuffix("ь"))
        if word in ("двадцять", "тридцять"):
            tens = ordinal or 0
        elif token in DASHES:
            pin, is_after_value = pin + "-", False
        elif unit := _unit(word, ordinal):
            is_doubled = not is_after_value and pin.endswith(f"{unit} ")
            pin += "" if is_doubled else f" {unit} "
            is_after_value = False
        elif word not in ("та", "і", "i", "й", "и", "або", "чи"):
            pin += (", " if is_after_value else "") + (str(ordinal + tens) if ordinal else word)
            is_after_value, tens = True, 0
    return pin.strip()


def _unit(word: str, ordinal: int | None) -> str | None:
    if ordinal:
        return None
    if word in ("ч", "чч") or word.startswith("част"):
        return "ч."
    if word == "пп" or word.startswith(("підп", "подп")):
        return "пп."
    if word == "п" or word.startswith("пункт"):
        return "п."
    return "абз." if word.startswith("абз") else None
