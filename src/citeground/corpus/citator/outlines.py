"""Reduce a passage's sentences to outlines: "to the extent <0> holds otherwise, it is overruled"."""

import re
from collections.abc import Iterator

from citeground.claims.prose import Prose
from citeground.corpus.citator.captions import Captions, is_full
from citeground.corpus.citator.reading import citations_in
from citeground.corpus.citator.words import WORDS, pattern
from citeground.model.citation import Citation, Kind

# Ash    National League of Widgets    Elm & Co.    Oak II
_NAME = pattern(
    r"""\b [A-Z][a-zA-Z]+ (?: -[a-zA-Z]+ )? (?: ['’][A-Z]\w+ )?
        (?: \s (?: of \s | & \s )? (?! (?: Court | Cases? | I+ ) \b ) [A-Z]\w+ )* (?P<sequel> \s I+ \b )?"""
)
_NO_NAME = pattern(
    r"""\A (?: (?: The | Since | After | Because | But | And | Thus | While | Although | Unlike | Under | That | Both
                 | See | Accordingly | Therefore | Hence | Consequently | However | Insofar | Unless | Whether | Should
                 | Neither | Nor | Yet | Only | Even | When | [A-Z][a-z] | [IVX]+ | Ill ) \s )+"""
)
_SUPRA = re.compile(r"(?<=>),? (?:supra|ante)\b(?:,? (?:at |pp?\. |n\. |note )+[0-9][0-9-]*)*")
_ASIDE = re.compile(r" ?\([^()]*\)")
_TELLING = re.compile("|".join(re.escape(letters) for group in WORDS["screen"].values() for letters in group))
# ", cert. denied, <1>"
_LEFT_AS_IT_WAS = pattern(
    r""",? \s (?: cert | reh'g | rehearing | review | writ | appeal ) [\w.]* \s
        (?: den | dism | ref | grant ) [\w.']* ,? \s <[0-9?]+>"""
)
# A footnote's mark, a page's number, or a part's
_NOISE = pattern(
    r"""(?<= [a-z>,] ) \[? [0-9]{1,2} \]? (?= [ ,.] ) (?! [^<]* > ) | \[ [0-9]+ \] | \* [0-9]+
      | ^ \s* (?: [0-9]{1,3} | [ivx]{2,4} ) \s"""
)


class Passage:
    """In an outline <0> is `cases[0]`, <?> a case of unknown address, <law> a provision, and <q> a quotation."""

    def __init__(self, words: str, captions: Captions) -> None:
        self.words, self._captions = words, captions
        self._citations = citations_in(words)
        self.prose = Prose(words, self._citations)
        self.cases: list[Citation] = []

    def outline(self, start: int, end: int) -> str:
        pieces, done = [], start
        for first, last, token in sorted(self._covers(start, end), key=lambda cover: (cover[0], -cover[1])):
            if first >= done:
                pieces += [self._with_names(self.words[done:first]), token]
                done = last
        pieces.append(self._with_names(self.words[done:end]))
        outline = " ".join("".join(pieces).lower().replace("’", "'").split())
        for _ in range(2):
            outline = _ASIDE.sub(lambda aside: aside[0] if _TELLING.search(aside[0]) else "", outline)
        return " ".join(_NOISE.sub("", _LEFT_AS_IT_WAS.sub("", _SUPRA.sub("", outline))).split())

    def _covers(self, start: int, end: int) -> Iterator[tuple[int, int, str]]:
        for span in self.prose.spans:
            if span.start < end and span.end > start:
                yield max(start, span.start - 1), span.end + 1, "<q>"
        for citation, (first, last) in zip(self._citations, self.prose.extents, strict=True):
            if start <= citation.start < end:
                yield max(start, first), self._before_its_asides(citation, last), self._token(citation)

    def _before_its_asides(self, citation: Citation, end: int) -> int:
        opening = citation.parentheticals[0][:12] if citation.parentheticals else None
        aside = self.words.find(f"({opening}", citation.end, end) if opening else -1
        return len(self.words[:aside].rstrip()) if aside >= 0 else end

    def _token(self, citation: Citation) -> str:
        if is_full(citation):
            return self._numbered(citation)
        if citation.kind is not Kind.CASE and not (citation.kind is Kind.OTHER and citation.name):
            return "<law>"
        # The passage's own scan does not know of a namesake that the opinion cites elsewhere.
        if citation.name and not citation.name_is_inferred and not (citation.key and citation.pin):
            return self._numbered(self._captions.case_called(citation.name))
        return self._numbered(next((c for c in self._citations if is_full(c) and c.key == citation.key), None))

    def _numbered(self, case: Citation | None) -> str:
        if not case:
            return "<?>"
        keys = [known.key for known in self.cases]
        if case.key not in keys:
            self.cases.append(case)
        return f"<{[*keys, case.key].index(case.key)}>"

    def _with_names(self, words: str) -> str:
        return _NAME.sub(self._name, words.replace("<", " ").replace(">", " "))

    def _name(self, written: re.Match[str]) -> str:
        name = _NO_NAME.sub("", written[0])
        case = None if written["sequel"] else self._captions.case_called(name)
        return written[0].removesuffix(name) + self._numbered(case) if case else written[0]


class Earlier:
    """The outlines of the sentences before one, the nearest first. Few cues need them, so each is made on demand."""

    def __init__(self, passage: Passage, start: int) -> None:
        self._passage, self._start = passage, start

    def __iter__(self) -> Iterator[str]:
        start = self._start
        while start > 0:
            start, end = self._passage.prose.sentence_at(start - 1)
            yield self._passage.outline(start, end)
