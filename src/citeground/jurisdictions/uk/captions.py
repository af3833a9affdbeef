"""The names by which lawyers cite a case, from the title that a court or an archive gave it."""

import re
from itertools import product

from citeground.jurisdictions.uk.tables import SAME_PARTY, UNNAMED, folded

# Words that unrelated cases share, and that would make their names look alike.
_FILLER = re.compile(
    r""",?\s(?:&|and)\s(?:[0-9]+\s)?(?:anor|anr|another|ors|others)\b\.?
    | \s\((?: (?:appellant|respondent|claimant|defendant|applicant)s? | rev\s?[0-9]*
            | a\s(?:child|minor) | children | minors )\)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CROWN = r"(?:R\.?|Rex|Regina|The\s(?:King|Queen))"
_ON_THE_APPLICATION = r"(?:on\sthe\sapplication\sof|oao)"
_CONVENTIONAL = [
    (re.compile(written, re.IGNORECASE), conventional)
    for written, conventional in (
        (rf"^(.+?),\s{_CROWN}\s\({_ON_THE_APPLICATION}\)", r"R (\1)"),  # Hart, R (on the application of) v Lane
        (rf"^{_CROWN},?\s\({_ON_THE_APPLICATION}:?\s", "R ("),  # The King (on the application of Hart) v Lane
        (rf"^{_CROWN},?\s{_ON_THE_APPLICATION}\s(.+?)(?=\sv\s|$)", r"R (\1)"),  # the same without brackets
        (rf"^(.+?),\s{_CROWN}\sv\.?(?=$|\s\()", r"R v \1"),  # Hart, R. v
        (r"^(.+?),\sRe(?=$|\s\()", r"Re \1"),  # Hart Ltd, Re
        (r"^In\s(?:the\smatter\sof|re)\s", "Re "),
    )
]
_VERSUS = re.compile(r"\s(?:v\.?|-\s?v\s?-)\s")
_BRACKETS = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_TITLE = 400
_LONGEST_CIPHER = 3


def conventional(title: str) -> str:
    """ "R (Hart) v Lane" for "Hart & Anor, R (on the application of) v Lane (Rev1)"."""
    name = _VERSUS.sub(" v ", _FILLER.sub("", " ".join(title.split())[:_LONGEST_TITLE]))
    for written, replacement in _CONVENTIONAL:
        name = written.sub(replacement, name, count=1)
    return name


def names(title: str) -> list[str]:
    """The conventional name, then the same with each other name that a party goes by."""
    name = conventional(title)
    sides = (_other_names(party) for party in name.split(" v ", 1))
    return list(dict.fromkeys(" v ".join(parties) for parties in product(*sides)))


def _other_names(party: str) -> tuple[str, ...]:
    plain = _BRACKETS.sub("", party).replace("&", "and").strip()
    # The Crown in "R (Hart)" only lends its name.
    others = () if party.startswith("R (") else SAME_PARTY.get(folded(plain).removeprefix("the"), ())
    return party, *others


def may_be_a_nickname(name: str) -> bool:
    """The law reports name some cases after a ship, or so as to spare a party."""
    return not re.search(r"\sv\.?\s", name) or is_anonymous(name)


def is_anonymous(name: str) -> bool:
    """True where no party is named, as in "Re B" or "A Local Authority v M". Each report names such a case anew."""
    words = _WORD.findall(_BRACKETS.sub("", name.removeprefix("R (")))
    return all(word.lower() in UNNAMED or (word.isupper() and len(word) <= _LONGEST_CIPHER) for word in words)
