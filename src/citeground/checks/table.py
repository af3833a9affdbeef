"""Every check, in the order in which they run and are reported."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from citeground.checks.attribution import pin, quotation, quoted_part, record, support
from citeground.checks.context import Context, Mention, Observed
from citeground.checks.evidence.held import Held
from citeground.checks.existence import case, consistency, details, enactment, impossible, name, provision, subsection
from citeground.checks.forum import not_binding
from citeground.checks.notes import relevance
from citeground.checks.validity import amendment, in_force, treatment
from citeground.jurisdictions.registry import jurisdiction
from citeground.model.authority import Case
from citeground.model.citation import RECORD, Citation, Kind
from citeground.model.claim import Compared, Passage, Weight
from citeground.model.observation import Observation
from citeground.model.progress import counted

_ADOPTED = Kind.STATUTE, Kind.CONSTITUTION, Kind.TREATY


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    """Its name among a citation's `checks`, which two can share."""
    applies: Callable[[Citation], bool]
    run: Callable[[Mention, Context], Observed]
    needs_text: Callable[[Mention, Context], Sequence[Case]] = lambda _mention, _context: ()
    """The cases whose texts would make it surer, and are worth fetching."""
    is_of_the_authority: bool = False
    """It looks only at the full citation, so it runs once for all the mentions that lean on that."""
    informs_sources: bool = True
    """False for a costly check whose result no source could change, and which waits until they have all answered."""


def _any(_citation: Citation) -> bool:
    return True


def _record(citation: Citation) -> bool:
    return citation.jurisdiction == RECORD


def _law(citation: Citation) -> bool:
    return citation.jurisdiction != RECORD


def _case(citation: Citation) -> bool:
    return citation.kind is Kind.CASE


def _provision(citation: Citation) -> bool:
    return citation.kind is not Kind.CASE and _law(citation)


def _session_law(citation: Citation) -> bool:
    return _provision(citation) and jurisdiction(citation.jurisdiction).is_a_session_law(citation.key or "")


def _dated_law(citation: Citation) -> bool:
    return citation.day is not None and citation.kind in _ADOPTED and not _session_law(citation)


CHECKS = (
    Check("existence", _case, case.check_case, is_of_the_authority=True),
    Check("existence", _provision, provision.check_provision, is_of_the_authority=True),
    Check("existence", _record, record.check_paper, is_of_the_authority=True),
    Check("plausibility", _law, impossible.check_possibility, is_of_the_authority=True),
    Check("identity", _case, name.check_name, name.needs_text, is_of_the_authority=True),
    Check("year", _case, details.check_year, is_of_the_authority=True),
    Check("court", _case, details.check_court, is_of_the_authority=True),
    Check("court", lambda c: _case(c) and bool(c.docket), details.check_docket, informs_sources=False),
    Check("parallel", lambda c: _case(c) and bool(c.parallel), details.check_parallels, is_of_the_authority=True),
    Check("in_force", _case, in_force.check_decided, is_of_the_authority=True),
    Check("in_force", _provision, in_force.check_in_force, is_of_the_authority=True),
    Check("enactment", _session_law, enactment.check_enactment),
    Check("enactment", _dated_law, enactment.check_adoption, is_of_the_authority=True),
    Check("treatment", _case, treatment.check_treatment, is_of_the_authority=True),
    Check("consistency", _law, consistency.check_consistency, informs_sources=False),
    Check("identity", _case, name.check_unread_name),
    Check("court", _case, details.check_unread_court, informs_sources=False),
    Check("quotation", _any, quotation.check_quotations, quotation.needs_text),
    Check("support", _law, support.check_support, support.needs_text, informs_sources=False),
    Check("pin", lambda c: _case(c) and bool(c.pin), pin.check_pin),
    Check("pin", lambda c: _record(c) and bool(c.pin), record.check_place),
    Check("subsection", lambda c: _provision(c) and bool(c.pin), subsection.check_subsection),
    Check("subsection", lambda c: _provision(c) and bool(c.pin), quoted_part.check_quoted_part, informs_sources=False),
    Check("amendment", _provision, amendment.check_amendment),
    Check("jurisdiction", _law, not_binding.check_forum, informs_sources=False),
    Check("relevance", _law, relevance.check_relevance, informs_sources=False),
)


@dataclass(slots=True)
class Seen:
    """What the checks made of one mention."""

    mention: Mention
    observations: dict[str, list[Observation]] = field(default_factory=dict)
    passages: list[Passage] = field(default_factory=list)
    compared: list[Compared] = field(default_factory=list)
    weight: Weight | None = None

    def add(self, check: Check, observed: Observed) -> None:
        own = self.observations[check.name] = [*self.observations.get(check.name, ())]
        for each in observed:
            if isinstance(each, Observation):
                own.append(each)
            elif isinstance(each, Passage):
                self.passages.append(each)
            elif isinstance(each, Compared):
                self.compared.append(each)
            else:
                self.weight = each


def observe(context: Context, checks: Sequence[Check] = CHECKS) -> Iterator[Seen]:
    of_authorities: dict[Held, dict[str, list[Observation]]] = {}
    fixed: set[Held] = set()
    for mention in counted("Checking quotations and pins", context.mentions, len(context.mentions)):
        seen, held = Seen(mention), mention.held
        # A fix is to the words of one mention, and so cannot be shared.
        if held not in of_authorities or held in fixed:
            for check in checks:
                if check.is_of_the_authority and check.applies(held.full):
                    seen.add(check, check.run(mention, context))
            of_authorities[held] = seen.observations
            fixed.update(held for own in seen.observations.values() for each in own if each.fix)
        seen.observations = dict(of_authorities[held])
        for check in checks:
            if not check.is_of_the_authority and check.applies(mention.citation):
                seen.add(check, check.run(mention, context))
        yield seen


def texts_needed(mention: Mention, context: Context) -> list[Case]:
    applying = (check for check in CHECKS if check.applies(mention.citation))
    return [each for check in applying for each in check.needs_text(mention, context)]
