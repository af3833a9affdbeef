"""The general reader: what has the shape of an authority, though no exact grammar knows its source.

The key of such a citation is its own words after "us:? ", so that it is listed, and nothing is looked up for it.
"""

import re
from bisect import bisect_left, insort
from functools import lru_cache
from operator import attrgetter

from citeground.jurisdictions.abbreviations import squash
from citeground.jurisdictions.scanning.anchors import Anchors
from citeground.jurisdictions.us.addresses import Address
from citeground.jurisdictions.us.details import PLACES, read_details, read_pin
from citeground.jurisdictions.us.framing import frame, read_signal
from citeground.jurisdictions.us.mention import AS_WRITTEN, Mention
from citeground.jurisdictions.us.name_words import OPENERS
from citeground.jurisdictions.us.names import tidy
from citeground.jurisdictions.us.numbered_words import NumberedWords
from citeground.jurisdictions.us.sections import STATE_NUMBER, SUBSECTION, Section, SectionList
from citeground.jurisdictions.us.source_titles import (
    CUT_SHORT,
    KINDS,
    OFFICIAL,
    PAPERS,
    SUBJECTS,
    Record,
    is_of_the_record,
    kind_of,
    title_after,
    title_before,
    with_volume,
    words_of,
)
from citeground.model.citation import Kind

# 7.1    13,769    2262-XII    R2-5-101; but not the ordinal of "97th Cong."
_NUMBERS = SectionList(
    rf"""(?! [0-9]++ (?: st | nd | rd | th | d \s++ [CS] ) )
         (?: [0-9]{{1,2}} , [0-9]{{3}} \b | [A-Z]? {STATE_NUMBER} (?: -[IVXL]{{1,5}}\b )? )"""
)
_NUMBER_WORDS = frozenset(("No.", "Nos.", "NO.", "No", "Number"))
_NO_TITLES = ("U.S.", "U.S.C.", "D.C.", "D.E.", "WL")
_INITIALS = re.compile(r"[A-Z]{2,8}|[A-Z][a-z]?[A-Z]{1,3}[a-z]?[A-Z]|(?:[A-Z][a-z]{0,4}\.){2,6}[A-Z]?|[RS]\.")
_PARTS = {"art": "art.", "arts": "art.", "article": "art.", "articles": "art.", "sec": "§", "secs": "§"}
_SIGN = re.compile(r"(?:§\s?§?|[Ss]ections?)\s*+")
_LETTERED_RULE = re.compile(rf"Rule \s++ (?P<letter> [A-G] ) (?! [\w.'’] \w ) \b (?P<pin> {SUBSECTION} )?", re.VERBOSE)
_LONE_RULE = re.compile(r"[0-9]++(?>(?:\(\w++\))*)(?:\s++(?!of|and|or|\()|[.;’](?![0-9]))")
_COURT_FILE = re.compile(r"[0-9]{1,4}/[0-9]{1,6}/[0-9]{2}\b")  # Ukraine's: 910/1234/19
_LAW_OF = re.compile(r"\bLaw\s+of\s+[A-Z][a-z]+(?:\s+[“\"][^”\"]+[”\"])?,?\Z")  # Law of Ukraine No. 2262-XII
_OF_A_CONGRESS = re.compile(r",\s*+[0-9]{2,3}[a-z]{1,2}\s++Cong\.")
_CUE = re.compile(r"(?i:\b(?:under|pursuant\s+to|violat\w+(?:\s+of)?|required\s+by|governed\s+by))\s+\Z")
_DOCKET_GOES_ON = re.compile(r"-[A-Za-z]{2}")  # 3:23-cv-1103
_TELEPHONE = re.compile(r"[0-9]{3}([-.])[0-9]{3}\1[0-9]{4}")
_BARE_NUMBER = re.compile(r"[0-9]++(?![-–.:]\s?[0-9]|\s?\()")
_YEAR = re.compile(r"(?:19|20)[0-9][0-9]")
_DIVIDER = re.compile("[-.:/]")
_SHORTEST_SERIAL = 4

_SERIES = r"(?i: first | second | third | fourth | fifth | [1-9] (?: st | [nr]?d | th ) )"
# Restatement (Second) of Torts    Restatement of the Law 2d, Contracts
_RESTATEMENT = re.compile(
    rf"""R (?: estatement | ESTATEMENT ) (?: \s++ (?i: of \s++ (?: the \s++ )? law ) \b )?
         (?P<series> ,? \s*+ \(? {_SERIES} \b \)? )?
         (?P<subject> (?: [,:]? \s++ (?: (?: of | and | for | the | & ) \s++ ){{0,2}}
             (?! Sec | SEC | See | The ) [A-Z] [A-Za-z'’]++ (?: \. (?= \s*+ [§:] ) )? ){{0,9}} )
         (?: \s*+ \( {_SERIES} \) )? (?: \s*+ \( [12][0-9]{{3}} \) (?= [\s,]*+ § ) )?
         (?P<sign> [\s,]*+ (?: §\s?§? | [Ss]ec(?:tions?|s?\.) ) \s*+ (?= [0-9] ) )?""",
    re.VERBOSE,
)
_DICTIONARY = re.compile(
    r"(?P<word>D(?:ictionary|ICTIONARY))(?:\s++of(?:\s++the)?(?:\s++[A-Z][a-z]++){1,3})?(?:,?\s++(?P<page>[0-9]{1,4})\b)?"
)
# (3d ed. 2004)    (rev. ed. 1990)    (J. Cooke ed. 1961)
_EDITION = re.compile(
    r"""\( \s? (?: [0-9]{1,2} [a-z]{1,2} | rev\. | [A-Z] \. \s [A-Z][a-z]++ ) \s++ ed \b
        (?: \.? [\s,]*+ (?: [A-Za-z]++ \.? \s++ )? [12][0-9]{3} | \.? \) )""",
    re.VERBOSE,
)
_PAGE_AND_YEAR = re.compile(rb"\(0000\)(?<=0 \(0000\))")
_PAGE_OF_A_BOOK = re.compile(r"(?<=[a-zA-Z])\s[0-9]{1,4}(?:[-–][0-9]{1,4})?\Z")
_AUTHOR = re.compile(r"(?:[A-Z][\w.'’-]*\s+|&\s+|et\s+){1,7}[\w.'’-]+,\s+[A-Z]")
_PLACE_IN_A_BOOK = re.compile(r"(?>(?:[\s,]++(?:at|pp?\.|nn?\.|ch\.|[§¶]++|[§¶]*+[0-9][-–\w.:()\[\]]*+))*)[\s,]*+\Z")
# , 94th Cong., 2d Sess. 47    , pt. 1, at 5    cmt. b    , § 3(a)
_WITHIN = re.compile(
    rf"""(?>(?: [\s,]*+ (?: [0-9]{{1,3}} [a-z]{{1,2}} \s++ (?: Cong | Sess ) \. | pt\. \s*+ [0-9IV]++
                       | (?: cmts?\. | [Cc]omment | illus\. ) \s*+ (?: [a-z] \b | [0-9]{{1,2}} \b ) ) )*)
         (?: (?: [\s,]*+ (?: at | pp?\. ) \s*+ | (?<= Sess\. ) [\s,]*+ ) (?P<page> {PLACES} )
           | [\s,]*+ §§? \s*+ (?P<section> {STATE_NUMBER} (?: {SUBSECTION} )? ) )?""",
    re.VERBOSE,
)
_GUESSES = frozenset(("section", "section in words", "named section", "rule"))
_OPENS = attrgetter("opens")


def with_other_authorities(
    text: str, outline: bytes, anchors: Anchors, words: NumberedWords, mentions: list[Mention], addresses: list[Address]
) -> list[Mention]:
    """The mentions and the general reader's finds, in reading order. A find replaces a number that stood alone."""
    reader = _Reader(text, mentions)
    reader.read_restatements(anchors)
    reader.read_lettered_rules(anchors)
    reader.read_sections()
    reader.read_numbers(words)
    reader.read_periodicals(addresses)
    reader.read_books(outline, anchors)
    return reader.mentions()


@lru_cache(maxsize=8192)
def _can_end_a_title(word: str) -> bool:
    word = word.lstrip('([“"')
    letters = squash(word)
    if word.islower():
        return word == "r." or _PARTS.get(letters) == "art."
    if letters in KINDS or letters in PAPERS or letters in SUBJECTS or letters in _PARTS:
        return word[-1] != "." or len(letters) < 4 or letters in CUT_SHORT
    return word in _NUMBER_WORDS or (word not in _NO_TITLES and bool(_INITIALS.fullmatch(word)))


def _may_be_cited(text: str, start: int, word: str, number: int) -> bool:
    """A quick test that spares most pages and docket numbers the walk over their titles."""
    if word in _NUMBER_WORDS:
        before = text[max(0, start - 60) : start]
        *_, earlier, last = "", "", *before.rsplit(None, 2)
        if last.lower() == "case":
            return bool(_COURT_FILE.match(text, number))
        if last.lstrip("(") == "Doc.":
            return earlier.endswith(("S.", "H.", "R.", "Exec.", "Treaty"))
        return "Law" in before or (_names_a_source(last) and last not in _NUMBER_WORDS)
    if word.isupper() and word.isalpha() and word.lower() not in KINDS and word.lower() not in _PARTS:
        is_bare = _BARE_NUMBER.match(text, number) and not text[start - 2 : start - 1].isalnum()
        return _names_a_source(word) and not (is_bare and word.lower() not in PAPERS)
    return word != "Doc." and not (word == "Rule" and _is_a_lone_rule(text, start, number))


@lru_cache(maxsize=8192)
def _names_a_source(word: str) -> bool:
    is_a_paper = squash(word) in PAPERS
    return _can_end_a_title(word) and (is_a_paper or not (is_of_the_record(word.lstrip("(")) and word.isalpha()))


class _Reader:
    def __init__(self, text: str, mentions: list[Mention]) -> None:
        self._text, self._record, self._given = text, Record(text), mentions
        self._taken = [mention for mention in mentions if mention.shape not in _GUESSES]
        self._guesses = [mention for mention in mentions if mention.shape in _GUESSES]

    def mentions(self) -> list[Mention]:
        if len(self._taken) + len(self._guesses) == len(self._given):
            return self._given
        kept = [guess for guess in self._guesses if self._floor(guess.start, guess.end) is not None]
        return sorted(self._taken + kept, key=attrgetter("start"))

    def _floor(self, start: int, end: int) -> int | None:
        """Where the citation before these words ends, or None if they are part of one."""
        index = bisect_left(self._taken, end, key=_OPENS)
        if not index:
            return 0
        last = self._taken[index - 1]
        reach = last.closes if last.is_general and not last.parentheticals else last.end
        return reach if reach <= start else None

    def _add(self, title: str, kind: Kind, opens: int, sections: list[Section], end: int = 0) -> None:
        """One mention for each number. `end` is that of a title which follows them."""
        if not sections or self._floor(opens, end or sections[-1].end) is None:
            return
        title = AS_WRITTEN + tidy(title)
        title = title[:-1] if title.endswith(" Rules") else title
        found = [
            Mention(start, end, kind, f"{title} {number.replace(',', '')}".rstrip(), pin=pin, is_general=True)
            for start, end, number, pin in sections
        ]
        last = found[-1]
        own_end = end or last.end
        within = _WITHIN.match(self._text, own_end)
        assert within  # The pattern matches the empty string.
        last.end = within.end() if self._floor(own_end, within.end()) is not None else own_end
        if not last.pin and last.end > own_end and (pin := within["page"] or within["section"]):
            last.pin = " ".join(pin.split())
        frame(self._text, found, opens)
        for mention in found:
            insort(self._taken, mention, key=_OPENS)

    def _numbers(self, start: int, is_plural: bool) -> list[Section]:
        return list(_NUMBERS.read(self._text, start, is_plural))

    def read_restatements(self, anchors: Anchors) -> None:
        text = self._text
        starts = anchors.places("Restatement", 0, len(text)) + anchors.places("RESTATEMENT", 0, len(text))
        for match in filter(None, (_RESTATEMENT.match(text, start) for start in sorted(starts))):
            start, end = match.span()
            if sign := match["sign"]:
                title = text[start : match.start("sign")]
                self._add(f"{title} §", Kind.OTHER, start, self._numbers(end, _is_plural(sign)))
            elif match["series"] and match["subject"]:
                self._add(match[0], Kind.OTHER, start, [Section(start, end, "", None)])

    def read_lettered_rules(self, anchors: Anchors) -> None:
        text = self._text
        for rule in anchors.matches(_LETTERED_RULE, "Rule"):
            opens = title_before(text, self._floor(*rule.span()) or 0, rule.start() + len("Rule"))
            if rule["pin"] or opens < rule.start():
                section = Section(opens, rule.end(), rule["letter"], rule["pin"])
                self._add(text[opens : rule.start("letter")], Kind.RULE, opens, [section])

    def read_sections(self) -> None:
        text = self._text
        if not self._guesses:
            return
        keys = {mention.key for mention in self._taken if not mention.is_general}
        cited = {key.rpartition(" ")[2] for key in keys if key and " § " in key}
        for guess in self._guesses:
            # "FLSA § 216(b)" means the section of the Code that the text cites in full.
            is_cited = guess.pointer in cited and len(guess.pointer) > 2
            if guess.shape == "rule" or is_cited:
                continue
            before = "".join(text[max(0, guess.start - 24) : guess.start].split()[-1:])
            is_untitled = (
                before.islower() or before[-1:].isdigit() or before in OPENERS or before.endswith(("(", ";", ")", "”"))
            )
            is_in_prose = is_untitled and "of" not in text[guess.end : guess.end + 40].split()
            if not is_in_prose and (sign := _SIGN.match(text, guess.start)):
                self._read_part("§", guess.start, sign.end())

    def _read_part(self, unit: str, start: int, number: int) -> None:
        """A section, article or rule, with the title of its source after it or before it."""
        text, floor = self._text, self._floor(start, number + 1)
        sign = text[start:number]
        if floor is None or not (sections := self._numbers(number, _is_plural(sign))):
            return
        if after := title_after(text, sections[-1].end):
            title = tidy(after["title"])
            if not self._record.has(title):
                self._add(f"{title} {unit}", kind_of(title) or Kind.STATUTE, start, sections, after.end())
            return
        opens = title_before(text, floor, start, is_long=True)
        if opens == start or text[opens:start].rstrip().endswith("Governing"):
            return
        written = text[opens:start].rstrip()
        title = tidy(written)
        kind, words = kind_of(title), title.split()
        if _INITIALS.fullmatch(words[-1]) and words[-1].isalpha() and not written.endswith(","):
            if not kind and not (len(words) > 1 and title.isupper()):
                opens, title, kind = text.rfind(words[-1], opens, start), words[-1], Kind.STATUTE
        elif not kind and sign[0] == "§" and not written.endswith(","):
            opens = with_volume(text, floor, title_before(text, floor, start, is_a_book=True), is_expected=True)
            title = tidy(text[opens:start])
            kind = Kind.OTHER if " " in title or read_signal(text, opens) else None
        elif kind:
            opens = with_volume(text, floor, opens, is_expected=False)
            title = tidy(text[opens:start])
        if kind and not self._record.has(title):
            self._add(f"{title} {unit}", kind, opens, sections)

    def read_numbers(self, words: NumberedWords) -> None:
        text = self._text
        for start, word, number in words.where(_can_end_a_title):
            if _may_be_cited(text, start, word, number) and (floor := self._floor(start, number + 1)) is not None:
                self._read_number(floor, start, word, number)

    def _read_number(self, floor: int, start: int, word: str, number: int) -> None:
        """A number straight after a title: "Local Rule 7.1", "H.R. Rep. No. 94-1476", "MCR 2.116"."""
        text, end = self._text, start + len(word)
        if is_labelled := word in _NUMBER_WORDS:
            before = text[max(floor, start - 60) : start].rstrip()
            word, end = "".join(before.split()[-1:]), max(floor, start - 60) + len(before)
            if word.lower() == "case" and (file := _COURT_FILE.match(text, number)):
                self._add("Case", Kind.OTHER, end - len(word), [Section(number, file.end(), file[0], None)])
            if law := "Law" in before and _LAW_OF.search(before):
                self._add(law[0], Kind.STATUTE, end - len(law[0]), self._numbers(number, is_plural=False))
            if law or not word or not _can_end_a_title(word):
                return
        last = squash(word)
        if last in _PARTS:
            self._read_part(_PARTS[last], start, number)
            return
        if text[number].isalpha() and last != "code":
            return
        opens = title_before(text, floor, start if word == "r." else end, is_long=word == "r.")
        title = tidy(text[opens:end])
        if self._record.has(title) or not (sections := self._numbers(number, last.endswith("s") and last in KINDS)):
            return
        if _DOCKET_GOES_ON.match(text, sections[0].end):
            return
        if last in ("rule", "rules") and words_of(title)[-2:-1] in ((), ("federal",), ("fed",)):
            self._read_bare_rule(start, sections)
            return
        is_cued = bool(_CUE.search(text, opens - 20, opens) or _OF_A_CONGRESS.match(text, sections[0].end))
        if _INITIALS.fullmatch(title) and len(sections[0].number) > 3 and title.isalpha():
            # A title's number before a code's initials: "8 CCR 11040".
            opens = with_volume(text, floor, opens, is_expected=False)
            is_cued |= text[opens].isdigit() and not _YEAR.fullmatch(sections[0].number)
        is_wrapped = "\n" in text[end:number]
        if kind := _kind_by_shape(title, sections[0], is_labelled or is_cued, is_wrapped):
            if kind is not Kind.RULE:
                opens = with_volume(text, floor, opens, is_expected=kind is Kind.REGULATION)
            self._add(text[opens:end], kind, opens, sections)

    def _read_bare_rule(self, start: int, sections: list[Section]) -> None:
        """A number that a federal rule could have is left to be resolved, unless another set is named after it."""
        if (after := title_after(self._text, sections[-1].end)) and not self._record.has(after["title"]):
            self._add(f"{after['title']}, Rule", Kind.RULE, start, sections, after.end())
        elif not re.fullmatch(r"[0-9]+(?:\.[0-9]{1,2})?[A-Z]?", sections[0].number):
            self._add("Rule", Kind.RULE, start, sections)

    def read_books(self, outline: bytes, anchors: Anchors) -> None:
        text = self._text
        for match in anchors.matches(_DICTIONARY, "Dictionary", "DICTIONARY"):
            end = match.start("page") if match["page"] else match.end()
            self._read_book(match.end("word"), end, match.end())
        for bracket in map(re.Match.start, _EDITION.finditer(text)):
            if place := _PLACE_IN_A_BOOK.search(text, bracket - 50, bracket):
                self._read_book(place.start(), place.start(), place.start() + len(place[0].rstrip(" \n\r,")))
        closes = {mention.closes for mention in self._taken}
        for year in _PAGE_AND_YEAR.finditer(outline):
            if year.end() in closes:
                continue
            if (floor := self._floor(*year.span())) is not None and (
                page := _PAGE_OF_A_BOOK.search(text, max(floor, year.start() - 16), year.start() - 1)
            ):
                # With no edition to go by, only its author shows a book: "Bryan A. Garner, Reading Law 56 (2012)".
                title = text[title_before(text, floor, page.start(), is_a_book=True) : page.start()]
                if _AUTHOR.match(title) and not self._record.has(title):
                    self._read_book(page.start(), page.start(), page.end())

    def _read_book(self, known: int, title_end: int, end: int) -> None:
        """The title is sought back from `known`, and a page or section may follow it up to `end`."""
        text, floor = self._text, self._floor(known - 1, end)
        if floor is None:
            return
        opens = title_before(text, floor, known, is_a_book=True)
        title = tidy(text[opens:title_end])
        if title.lower() not in ("", "dictionary", "the dictionary") and not text.startswith(" Act", end):
            opens = with_volume(text, floor, opens, is_expected=True)
            pin = " ".join(text[title_end:end].split()).lstrip(", ") or None
            self._add(text[opens:title_end], Kind.OTHER, opens, [Section(opens, end, "", pin)])

    def read_periodicals(self, addresses: list[Address]) -> None:
        """A volume, an abbreviation that is not known, a page and a year."""
        text = self._text
        for address in addresses:
            edition = address.edition
            if edition.cite_type != "unknown" or not address.page or self._floor(address.start, address.end) is None:
                continue
            pin, end = read_pin(text, address.end, len(text))
            _, dated, _ = read_details(text, end)
            is_abbreviated = "." in edition.name or edition.is_database
            if dated and dated.year and is_abbreviated and not self._record.has(edition.name):
                section = Section(address.start, end, address.page, pin)
                self._add(f"{address.volume} {edition.name}", Kind.OTHER, address.start, [section])


def _is_a_lone_rule(text: str, start: int, number: int) -> bool:
    """As in "under Rule 12(b)", where no title stands on either side."""
    before = "".join(text[max(0, start - 20) : start].split()[-1:])
    return ((before.isalpha() and before.islower()) or before in OPENERS) and bool(_LONE_RULE.match(text, number))


def _is_plural(sign: str) -> bool:
    return sign.count("§") > 1 or sign.rstrip(" .\r\n").endswith("s")


def _kind_by_shape(title: str, section: Section, is_announced: bool, is_wrapped: bool) -> Kind | None:
    """What a title and the number after it cite; None where they are as likely a heading, a page or a footnote."""
    words, number = words_of(title), section.number
    parts = _DIVIDER.split(number)
    is_a_range = len(parts) == 2 and "-" in number and len(parts[0]) < _SHORTEST_SERIAL
    is_serial = len(parts[0]) >= _SHORTEST_SERIAL and not _YEAR.fullmatch(number)
    is_divided = bool(section.subsection) or (len(parts) > 1 and not is_a_range)
    kind, last = kind_of(title), words[-1]
    if last in PAPERS:
        is_official = not OFFICIAL.isdisjoint(words[:-1])
        is_numbered = is_serial and (len(parts) > 1 or len(words) == 1)
        return Kind.OTHER if is_official or is_numbered or (is_announced and "." not in number) else None
    if kind is Kind.RULE and (last in KINDS or last in SUBJECTS):
        is_an_agencys = words[0] in ("final", "proposed", "interim")  # Its pages are cited.
        return kind if is_divided or not (is_wrapped or is_an_agencys) else None
    if last in KINDS:
        is_of_congress = last == "cong" and title[0].isdigit()
        is_a_postcode = words == ("code",) and number.isdigit()
        is_numbered = is_divided or is_announced or is_serial or (len(words) > 1 and is_a_range) or is_of_congress
        return kind if is_numbered and not is_a_postcode and not (words == ("law",) and len(number) < 3) else None
    if title.endswith(" r."):
        return Kind.RULE
    if _YEAR.fullmatch(number) and words[0] == "d":
        return None  # A district and a year: "D.P.R. 1997".
    if "r" in words and len(words) > 1 and "." in title:
        if words[0] == "h":
            return Kind.OTHER
        is_more_than_initials = len(words) > 2 or len(words[0]) > 1 or words[0] == "l"
        is_a_person = last == "r" and len(words) == 2 and title.count(".") == 1 and not is_divided
        return Kind.RULE if (is_more_than_initials or is_divided) and not is_a_person else None
    if last in SUBJECTS:
        return kind if is_divided else None
    if words == ("s",):
        return Kind.OTHER if number.isdigit() and is_announced else None
    if title.isupper() and " " in title and (title.count(" ") > 1 or not is_divided):
        return None
    return (kind or Kind.OTHER) if _follows_initials(last, section, parts, is_announced) else None


def _follows_initials(initials: str, section: Section, parts: list[str], is_announced: bool) -> bool:
    """Whether initials with this number are a code's, and not a product's, a currency's or a page of the record."""
    if ":" in section.number or "/" in section.number or _TELEPHONE.fullmatch(section.number):
        return False
    if not all(part[:1].isdigit() for part in parts) or any(len(part.strip("0123456789")) > 1 for part in parts):
        return False  # A docket: "CV 20-cv-123".
    if "." not in section.number and len(parts[0]) > _SHORTEST_SERIAL and not section.subsection:
        return is_announced and section.number.isdigit() and initials.endswith(("r", "c"))  # Not a lawyer's number.
    if len(initials) == 2 and len(parts[0]) > _SHORTEST_SERIAL:
        return False  # A postal address.
    is_decimal = "." in section.number and (len(parts) > 2 or len(parts[1]) > 1)
    is_of_rules = len(parts) > 1 and "r" in (initials[0], initials[-1])  # LR 7.1, SSR 16-3p
    return bool(section.subsection) or is_decimal or is_of_rules or (is_announced and len(initials) > 2)
