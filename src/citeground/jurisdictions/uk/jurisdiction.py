"""The United Kingdom: neutral citations, law reports, Acts, statutory instruments and the CPR."""

from citeground.jurisdictions.bracketed_parts import find_part
from citeground.jurisdictions.uk.addresses import court_name, label, link
from citeground.jurisdictions.uk.impossible import impossibilities
from citeground.jurisdictions.uk.scan import scan
from citeground.model.protocols import Jurisdiction

JURISDICTION = Jurisdiction(
    scan=scan, label=label, link=link, impossibilities=impossibilities, court_name=court_name, find_part=find_part
)
