"""Read from one of the Rada's notes every change to an article, however small, with the part that it touched."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from citeground.corpus.sources.rada.notes import ARTICLE, EFFECT, NOUNS
from citeground.jurisdictions.ua.pins import leading_pin, normal_pin
from citeground.model.dates import DATE, read_date
from citeground.model.history import RevisionKind

# "{Пункт 2 частини першої статті 115 ", "{Кодекс доповнено статтею 8-1 "
_SUBJECT = re.compile(rf"\{{\s*(?P<lead>[^{{}};№]{{0,120}}?)(?P<word>{ARTICLE})")
# A note on a heading, a suspension, an interpretation or a change yet to come leaves the article's words as they are.
_NO_CHANGE = re.compile(r"(?:Назв[ау] (?!та|і )|Щодо|Офіційне|Додатково|Тимчасово|Дію|Зміни|Установити|До |Про )")
_CHANGE = re.compile(r"змінами|редакції|доповнено|виключен|замінено|втрати\w+ чинність")
# "визнано такою, що не відповідає Конституції", "втратили чинність, як такі, що є неконституційними"
_VOID = re.compile(r"(?:визнано так\w+|чинність,? як так\w+),? що (?:не відповіда|є неконституційн)")
# "в тім, що вона унеможливлює", "щодо заборони", "а саме „…“"
_ONLY_SO_FAR = re.compile(r"\b(?:Окрем|Припис|щодо\b|[ву] т(?:ім|ому)\b|[ву] частині\b|а саме\b|реченн|слов[аи]\b)")
# "Законами № 270-VI від 15.04.2008, № 2617-VIII від 22.11.2018": the noun is not repeated.
_AUTHORITY = re.compile(
    rf"""(?: (?P<noun> {"|".join(NOUNS)} ) [^№;]{{0,40}} )?
         № \s* (?P<number> [\w/()]+ (?: \s?-\s? [\w/()]+ )? ) \s+ від \s+ {DATE}""",
    re.VERBOSE,
)
_CROSS_REFERENCE = re.compile(r"див\.[^;]*")
_ADDED_PART = re.compile(r"\s*доповнено ((?:частиною|пунктом) [\w'’ -]{1,25}?) згідно")
# The Court may give parliament time to legislate: "утрачає чинність через три місяці".
_GRACE = re.compile(r"чинність через (?P<count>\w+)")
_MONTHS_OF_GRACE = {"два": 2, "три": 3, "чотири": 4, "шість": 6}
_LONGEST_GRACE = 12


class NotedRevision(NamedTuple):
    article: str
    kind: RevisionKind
    by: str
    on: date
    pin: str


def noted_revisions(note: str) -> Iterator[NotedRevision]:
    subject = _SUBJECT.match(note)
    if not subject or _NO_CHANGE.match(subject["lead"]):
        return
    story = _CROSS_REFERENCE.sub("", note[subject.end() :])
    written = leading_pin(note, 0, subject.start("word"))
    added = _ADDED_PART.match(story)
    pin = normal_pin(written[0] if written else added[1] if added else "")
    acts = list(_acts(story))
    if acts and _VOID.search(story.partition("№")[0]):
        by, decided = acts[0]
        is_partial = _ONLY_SO_FAR.search(subject["lead"] + story.partition("№")[0])
        kind = RevisionKind.STRUCK_DOWN_IN_PART if is_partial else RevisionKind.STRUCK_DOWN
        yield NotedRevision(subject["article"], kind, by, _after_its_grace(decided, story), pin)
        acts = acts[1:]
    if _CHANGE.search(subject["lead"] + story):
        is_new = subject["lead"].rstrip().endswith(("оповнено", "оповнено новою"))
        for place, (by, day) in enumerate(acts):
            kind = RevisionKind.ENACTED if is_new and not place else RevisionKind.AMENDED
            yield NotedRevision(subject["article"], kind, by, day, pin)


def _acts(story: str) -> Iterator[tuple[str, date]]:
    """Each act that the note names, with the day that it took effect, or else that of its adoption."""
    found, noun = list(_AUTHORITY.finditer(story)), "Закон"
    for authority, end in zip(found, [*(each.start() for each in found[1:]), len(story)], strict=False):
        noun = authority["noun"] or noun
        effect = EFFECT.search(story, authority.end(), end)
        if day := (effect and read_date(effect)) or read_date(authority):
            yield f"{NOUNS[noun]} {authority['number'].replace(' ', '')}", day


def _after_its_grace(decided: date, story: str) -> date:
    if not (grace := _GRACE.search(story)):
        return decided
    year, month = divmod(decided.month - 1 + _MONTHS_OF_GRACE.get(grace["count"], _LONGEST_GRACE), 12)
    return date(decided.year + year, month + 1, 1) + timedelta(days=decided.day - 1)
