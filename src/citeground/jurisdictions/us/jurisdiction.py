"""United States citations: cases, codes, rules and constitutions, in full and short forms."""

from citeground.jurisdictions.bracketed_parts import find_part
from citeground.jurisdictions.us.courts import court_name
from citeground.jurisdictions.us.grammar import scan
from citeground.jurisdictions.us.impossible import impossibilities
from citeground.jurisdictions.us.links import label, link, paid_links
from citeground.model.protocols import Jurisdiction

JURISDICTION = Jurisdiction(
    scan=scan,
    label=label,
    link=link,
    impossibilities=impossibilities,
    court_name=court_name,
    find_part=find_part,
    paid_links=paid_links,
)
