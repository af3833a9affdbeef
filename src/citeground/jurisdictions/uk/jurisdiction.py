"""All that the core is told of UK citations."""

from citeground.jurisdictions.country import Jurisdiction, Pins
from citeground.jurisdictions.uk.addresses import court_name, label, link
from citeground.jurisdictions.uk.captions import may_be_a_nickname
from citeground.jurisdictions.uk.impossible import impossibilities
from citeground.jurisdictions.uk.scan import scan
from citeground.model.citation import Citation


def _counted_in(mention: Citation, _full: Citation) -> str | None:
    """A paragraph's number is written in square brackets. Any other pin is to a law report's page."""
    return mention.key if (mention.pin or "").startswith("[") else None


JURISDICTION = Jurisdiction(
    scan=scan,
    label=label,
    link=link,
    impossibilities=impossibilities,
    court_name=court_name,
    may_be_a_nickname=may_be_a_nickname,
    pins=Pins(counted_in=_counted_in, counts_paragraphs=True),
)
