"""Made-up acts, in the forms in which the Rada serves pages and cards."""

import re
from dataclasses import dataclass, field
from datetime import date

from citeground import Checker
from citeground.corpus.folder import CorpusFolder
from citeground.jurisdictions.ua.known_acts import whole_act

LAW = "9901-15"
TITLE = "Про хмари"


def articles(numbers, word="пливуть"):
    """The paragraphs of "1 2 2-1"."""
    return [line for n in numbers.split() for line in (f"Стаття {n}. Хмара {n}", f"Хмари виду {n} {word}.")]


def _body(paragraphs):
    return "".join(f'<p><a name="n{n}"></a>\n{text}</p>\n' for n, text in enumerate(paragraphs))


def _dotted(day):
    return f"{date.fromisoformat(day):%d.%m.%Y}"


def served(number, day, paragraphs, state="Чинний"):
    """As data.rada.gov.ua sends it."""
    spaced = [re.sub(r"^(Стаття [0-9]+)-([0-9]+)\.", r"\1 - \2 .", text) for text in paragraphs]
    return f"""<!DOCTYPE html><html><head><meta name="Dates" content="03.04.2003">
        <meta name="Stan" content="{state}"><meta name="Nreg" content="{number}"><title>{TITLE}</title></head><body>
        <h1>{TITLE}</h1><h3>Текст документа від {_dotted(day)}:</h3><div id=article>{_body(spaced)}</div>
        <hr></body></html>"""


def downloaded(number, day, paragraphs):
    """As the download button of zakon.rada.gov.ua gives it."""
    return f"""<html><head><title>{TITLE} | від 03.04.2003 № 9901-IV</title></head><body>
        <div id="article">{_body(paragraphs)}</div><div class="stamp"><table><tr>
        <td><b>Редакція</b> від <b>{_dotted(day)}</b><i>Постійна адреса:<br>https://zakon.rada.gov.ua/go/{number}</i>
        <td><b>Законодавство України</b><br>станом на 22.09.2025<br><font>чинний</font></table></div></body></html>"""


def in_a_browser(day, paragraphs, official="9901-IV", after_title=""):
    return f"""<html><head><title>{TITLE} | від 03.04.2003 № {official}{after_title}</title></head><body>
        <nav><p>Головна</p></nav><div>Документ <span class="valid">чинний</span> — <b>Редакція</b> від
        <span>{_dotted(day)}</span></div><div id="article">{_body(paragraphs)}</div><p>Контакти</p></body></html>"""


@dataclass
class Document:
    editions: dict
    """The paragraphs, or the whole page as bytes, by ISO day."""
    status: int = 5
    events: list = field(default_factory=lambda: [("2003-04-03", 4), ("2003-06-01", 1)])
    is_archive: int = 0


class Rada(dict):
    """Documents by number. Call it with a request."""

    def __call__(self, request):
        if card := re.fullmatch(r"/laws/card/(.+)\.json", request.path):
            return self.card(card[1]) if card[1] in self else None
        number, *day = re.fullmatch(r"/laws/show/(.+)/ed(....)(..)(..)", request.path).groups()
        return self.page(number, "-".join(day))

    def page(self, number, day):
        page = self[number].editions[day]
        return served(number, day, page).encode() if isinstance(page, list) else page

    def card(self, number):
        document = self[number]
        sizes = {day: len(self.page(number, day) or "") for day in document.editions}
        return {
            "nreg": number,
            "nazva": TITLE,
            "status": document.status,
            "is_archive": document.is_archive,
            "eds": [{"datred": int(day.replace("-", "")), "size": size} for day, size in reversed(sizes.items())],
            "hist": [{"poddat": int(day.replace("-", "")), "podid": event} for day, event in document.events],
        }


def cite(article):
    return f"ст. {article} Закону України № 9901-IV"


def checked(corpus, text, day=None, online=False):
    [citation] = Checker(corpus=corpus, online=online).check(text, as_of=day and date.fromisoformat(day)).citations
    return citation


def outcome(*arguments, **options):
    citation = checked(*arguments, **options)
    return " ".join([citation.verdict, *(finding.rule for finding in citation.findings)])


def wordings(corpus, key):
    with CorpusFolder(corpus).snapshot() as held:
        return [(t.body.split()[-1], str(t.period.start), str(t.period.end)) for t in held.texts(key)]


def contents(corpus, *numbers):
    """Every fact that the corpus's own stores have of these acts."""
    facts = set()
    for store in CorpusFolder(corpus).stores():
        facts.update(store.acts("ua"))
        for collection in (f"ua:{whole_act(number)}" for number in numbers):
            facts.update(store.coverages(collection))
            for key in (f"{collection}/{article}" for article in store.numbers(collection)):
                facts.update(store.provisions(key), store.texts(key))
    return facts
