"""Read the name that stands before a British or EU case citation."""

import re

_REACH = 700
"""Far enough for a long name with a blanked-out page break in it."""
_MOST_WORDS = 40

_VERSUS = frozenset({"v", "v.", "V", "vs", "vs.", "-v-"})
_JOINING = _VERSUS | frozenset({
    "of", "the", "and", "&", "for", "on", "in", "de", "du", "des", "la", "le", "van", "von", "der", "den",
    "di", "y", "e", "et", "p", "p.", "ex", "parte", "re", "t/a",
})  # fmt: skip
_AFTER_A_NAME = frozenset({
    "plc", "ltd", "llp", "others", "ors", "anor", "another", "e.a.", "eV", "sarl", "srl", "spa", "gmbh",
})  # fmt: skip
_OPENING = frozenset({
    "see", "in", "also", "cf", "cf.", "but", "and", "or", "per", "following", "applying", "citing",
    "under", "as", "the", "from", "since", "after", "both", "unlike", "like", "compare", "however",
    "thus", "then", "by", "with", "on", "at", "for", "to", "while", "although", "because", "e.g.", "eg",
    "case", "cases", "judgment", "accordingly", "similarly", "moreover", "finally", "first", "second",
    "third", "here", "there", "consider", "contrast",
})  # fmt: skip
_ABBREVIATION = re.compile(r"(?:[A-Z]\.)+|(?:Co|Ltd|Inc|Corp|Bros|St|No|Mr|Mrs|Dr|Ry|Att|Gen|Reg|Plc)\.")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_JUDGE = frozenset({"J", "LJ", "MR", "JSC", "CJ"})


def name_before(text: str, floor: int, end: int) -> str | None:
    """The name that ends at `end` and starts no earlier than `floor`, with its spacing collapsed."""
    window = text[max(floor, end - _REACH) : end].rstrip().removesuffix("(").rstrip().removesuffix(",")
    words = _without_lead_in(_name_like_words(window))
    return " ".join(words) if words and any(word[0].isalpha() for word in words) else None


def has_parties(name: str) -> bool:
    words = name.split()
    return not _VERSUS.isdisjoint(words) or words[0] in ("Re", "In", "Ex")


def _name_like_words(window: str) -> list[str]:
    """Walk back over capitalised words, the small words between them, and anything in brackets."""
    words: list[str] = []
    depth = closed_at = 0
    position = len(window)
    for word in reversed(window.rsplit(None, _MOST_WORDS)[-_MOST_WORDS:]):
        start = window.rfind(word, 0, position)
        is_whole = not _VERSUS.isdisjoint(words[:-1]) or (bool(words) and words[-1] == "Re")
        if is_whole and not depth and _BLANK_LINE.search(window, start, position):
            break
        if not depth and words and word.endswith((").", ");", "):")):
            break  # The end of the citation before.
        position = start
        if not depth:
            closed_at = len(words)
        depth += word.count(")") - word.count("(")
        if depth < 0 or (word[0] in '“‘"[' and not depth):
            # The bracket or quotation mark opens the whole citation, not a part of the name.
            inner = word[1:] if word[0] in '(“‘"[' else ""
            words += [inner] if inner and _belongs(inner, words, is_whole) else []
            depth = 0
            break
        if not (depth or word[0] == "(" or _belongs(word, words, is_whole)):
            break
        words.append(word)
    return (words[:closed_at] if depth else words)[::-1]


def _belongs(word: str, later: list[str], is_whole: bool) -> bool:
    if word[-1] in ";:?!”]" or (word in _JUDGE and is_whole):
        return False
    if not later and word[-1].isdigit() and "-" in word:
        return False  # The page of another report: "ECR I-2433".
    if word[-1] == ",":
        # A comma is inside a name only in the second party: "Secretary of State for Transport, Ex p".
        return not is_whole and word[0].isupper() and word[:-1].lower() not in _OPENING and bool(later)
    if word in _JOINING:
        return bool(later) and not (is_whole and word in ("in", "on"))
    if word[-1] == "." and not _ABBREVIATION.fullmatch(word):
        return False
    if word[0].isdigit():
        return not word.rstrip(".)").isdigit() and word[-1].isalpha()
    return word in _AFTER_A_NAME or any(letter.isupper() for letter in word[:3])


def _without_lead_in(words: list[str]) -> list[str]:
    if _VERSUS.isdisjoint(words):
        # With no "v" to go by, only what follows the last "in" or comma is the name.
        cuts = [i for i, word in enumerate(words) if word == "in" or word[-1] == ","]
        words = words[cuts[-1] + 1 :] if cuts else words
    versus = [index for index, word in enumerate(words) if word in _VERSUS]
    if len(versus) > 1 and "and" in words[versus[-2] : versus[-1]]:
        words = words[words.index("and", versus[-2]) :]  # "A v B and C v D" names two cases.
    first = 0
    while first < len(words) and _leads_in(words[first], words[first + 1 : first + 2]):
        first += 1
    return words[first:]


def _leads_in(word: str, following: list[str]) -> bool:
    if word == "The" or (word == "In" and following == ["re"]):
        return False
    return word in _JOINING or word[0] == "(" or word.lower() in _OPENING
