"""All that the core is told of US citations."""

from citeground.jurisdictions.country import Companions, Dockets, History, Jurisdiction, Pins
from citeground.jurisdictions.us.captions import NAMES
from citeground.jurisdictions.us.companions import decided_together, recalled_companions
from citeground.jurisdictions.us.courts import court_name, may_be_one_court
from citeground.jurisdictions.us.details import read_history
from citeground.jurisdictions.us.dockets import docket_core, docket_key, dockets_in
from citeground.jurisdictions.us.federal_codes import is_a_session_law
from citeground.jurisdictions.us.grammar import scan
from citeground.jurisdictions.us.impossible import impossibilities, longest_decision
from citeground.jurisdictions.us.inconsistent import inconsistencies, unread_court
from citeground.jurisdictions.us.links import label, link, paid_links
from citeground.jurisdictions.us.named_codes import listed_as
from citeground.jurisdictions.us.origins import court_in_address, states_of
from citeground.jurisdictions.us.pins import counted_in, is_a_known_part, lettered_section, marked_in
from citeground.jurisdictions.us.reporters import official_key
from citeground.jurisdictions.us.review import can_overrule, hears_appeals_from, reporter_court

_SUPREME_COURT = "scotus"

JURISDICTION = Jurisdiction(
    scan=scan,
    label=label,
    link=link,
    impossibilities=impossibilities,
    inconsistencies=inconsistencies,
    court_name=court_name,
    paid_links=paid_links,
    names=NAMES,
    unread_court=unread_court,
    may_be_one_court=may_be_one_court,
    court_in_address=court_in_address,
    states_of=states_of,
    official_key=official_key,
    listed_as=listed_as,
    is_a_session_law=is_a_session_law,
    keys_are_citations=True,
    infers_codes=True,
    pins=Pins(
        is_known=is_a_known_part,
        run_together=lettered_section,
        counted_in=counted_in,
        marked_in=marked_in,
        longest=longest_decision,
    ),
    history=History(
        highest_court=_SUPREME_COURT,
        court_of=reporter_court,
        hears_appeals_from=hears_appeals_from,
        can_overrule=can_overrule,
        phrase_at=read_history,
    ),
    companions=Companions(noted_in=decided_together, recalled=recalled_companions, court=_SUPREME_COURT),
    dockets=Dockets(core=docket_core, key=docket_key, written_in=dockets_in),
)
