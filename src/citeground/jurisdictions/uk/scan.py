"""Find every UK citation in a text, leaving alone what only looks like one in an American text."""

import re
from bisect import bisect_left
from datetime import date

from citeground.jurisdictions.european_hints import might_cite_uk
from citeground.jurisdictions.uk.cases import scan_cases
from citeground.jurisdictions.uk.legislation import scan_legislation
from citeground.jurisdictions.uk.procedure_rules import scan_procedure_rules
from citeground.jurisdictions.uk.titles import full_titles
from citeground.model.citation import Citation
from citeground.model.protocols import ActCatalog

_AMERICAN = re.compile(
    r"U\.\s?S\.\s?(?:C\.|[0-9])|\bUSC\b|C\.F\.R\.|F\.\s?(?:[23]d|4th|Supp)|§\s*+[0-9]|Congress"
)


def scan(text: str, as_of: date, catalog: ActCatalog) -> list[Citation]:
    if not might_cite_uk(text):
        return []
    cases, titles = scan_cases(text), full_titles(text)
    sure = [title for title in titles if title.is_surely_british]
    if _AMERICAN.search(text):
        # An American text may cite an English case or Act, and still mean its own by any other "Act".
        rules = list(scan_procedure_rules(text)) if cases or sure else []
        legislation = scan_legislation(text, sure, is_british=False) if sure else []
        legislation = [citation for citation in legislation if "?" not in (citation.key or "")]
    else:
        rules = list(scan_procedure_rules(text))
        legislation = scan_legislation(text, titles, is_british=bool(cases or sure or rules))
    taken = sorted(cases + rules, key=lambda citation: citation.start)
    starts = [citation.start for citation in taken]
    return taken + [
        c for c in legislation if not (i := bisect_left(starts, c.end)) or taken[i - 1].end <= c.start
    ]
