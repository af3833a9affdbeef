"""Does the act have a provision with that number?"""

from citeground.checks.context import Context, Outcome, source_evidence
from citeground.checks.evidence.provision import ProvisionLookup
from citeground.model.authority import Completeness, Coverage
from citeground.model.citation import Citation, Form
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.keys import is_open, leading_number, split_key


def check_provision_existence(citation: Citation, found: ProvisionLookup, context: Context) -> Outcome:
    label, coverage = context.jurisdiction.label(citation), found.coverage
    if not citation.key:
        message = (
            "No earlier citation of law matches this short form; it may refer to the record, so check what it means."
        )
        yield Finding(Rule.UNRESOLVED, Severity.UNCHECKED, message)
    elif is_open(citation.key):
        yield Finding(
            Rule.UNRESOLVED, Severity.UNCHECKED, "The text does not show which act or court is meant; name it."
        )
    elif found.is_before_renumbering:
        message = f"The act was renumbered on {found.renumbered}; the corpus has no earlier edition, so look it up."
        yield Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, {"renumbered": str(found.renumbered)})
    elif found.provision or found.is_whole_act:
        return
    elif not coverage:
        yield Finding(Rule.NOT_COVERED, Severity.UNCHECKED, f"The corpus does not cover {label}; look it up yourself.")
    elif citation.acknowledged and (found.renumbered or (coverage.since and not coverage.lists_former)):
        message = f"The text means an earlier edition, and none that the corpus has contains {label}; look it up."
        yield Finding(Rule.NOT_COVERED, Severity.UNCHECKED, message, source_evidence(coverage.source))
    elif citation.form is Form.SHORT and citation.jurisdiction == "us":
        # We inferred the code, so the mistake may be ours.
        yield Finding(
            Rule.UNRESOLVED, Severity.UNCHECKED, f"Read as {label}, which does not exist; check which code is meant."
        )
    else:
        yield _absent(citation.key, label, coverage, context)


def _absent(key: str, label: str, coverage: Coverage, context: Context) -> Finding:
    source = coverage.source
    number = leading_number(split_key(key)[1])
    is_too_high = coverage.ceiling is not None and (number is None or number > coverage.ceiling)
    could_be = [
        what
        for what, is_possible in (
            ("added since", context.as_of > source.as_of),
            ("removed before", not coverage.lists_former),
        )
        if is_possible and not is_too_high
    ]
    is_proof = coverage.completeness is Completeness.COMPLETE and not could_be
    advice = f"check the number, or whether it was {' or '.join(could_be)} then" if could_be else "check the number"
    held = f"edition of {coverage.since}" if coverage.until else f"list of {source.as_of}"
    if coverage.until and context.as_of > source.as_of != coverage.since:
        held += f", current on {source.as_of}"
    message = f"There is no {label} in the {held}; {advice}."
    evidence = source_evidence(source) | {"coverage": coverage.completeness}
    return Finding(Rule.NOT_FOUND, Severity.WRONG if is_proof else Severity.SUSPECT, message, evidence)
