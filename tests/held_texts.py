"""An invented case and an invented section, and a checker whose corpus holds their texts."""

from datetime import date

from citeground import Case, Checker, Provenance, Provision
from citeground.corpus.store.writer import Part, write_parts
from citeground.model.authority import Period, Text, TextKind

TODAY = date(2026, 8, 1)
PUBLISHER = Provenance(id="publisher", title="The publisher", origin="", as_of=TODAY, may_accuse=True)
LARK = "Lark v. Tern Ferry Co., 30 F.4th 100"
PAGES = {
    100: "Lark boarded the evening boat at Gull Point and fell on a wet ladder. The district court dismissed her suit.",
    101: "A ferry operator shall give each passenger timely warning of any hazard that its crew has seen. "
    "That duty is not limited to hazards on the open deck. See Crane v. Heron, 12 F.4th 9, 11 (2d Cir. 2021). "
    "It follows the passenger from the gangway to the “farthest reach of the vessel,” and ends only on shore.",
    102: "The tariff says nothing to the contrary, and counsel made little of it below. " * 4,
    103: "Notice printed on the back of a ticket does not excuse silence when the weather turns. "
    + "So it goes. " * 20,
    104: "The operator's re- liance on tbe harbor custom was unreasonable in every season. We reverse.",
}
DISSENT = "The majority makes every boatman an insurer of the careless and the hurried. I dissent."


def opinion(kind=TextKind.MAJORITY, source=PUBLISHER):
    body, pages = "", []
    for number, words in PAGES.items():
        pages.append((len(body), str(number)))
        body += words + "\n"
    return Text(of="publisher:lark", kind=kind, body=body, pages=tuple(pages), source=source)


def lark(last_page=105):
    case = Case(
        keys=("us:30 F.4th 100",),
        names=("Lark v. Tern Ferry Co.",),
        source=PUBLISHER,
        court="ca2",
        year=2022,
        last_page=last_page,
        record="publisher:lark",
    )
    dissent = Text(
        of=case.record, kind=TextKind.DISSENT, body=DISSENT, author="Wren, J.", pages=((0, "105"),), source=PUBLISHER
    )
    return [case, opinion(), dissent]


def provision(key, *editions, source=PUBLISHER):
    """An edition is its words, or its words with its first day and the day it was replaced."""
    dated = [(edition, None, None) if isinstance(edition, str) else edition for edition in editions]
    texts = [
        Text(of=key, kind=TextKind.PROVISION, body=body, source=source, period=Period(start=start, end=end))
        for body, start, end in dated
    ]
    return [Provision(key=key, source=source), *texts]


def checking(folder, facts):
    write_parts(folder / "publisher.sqlite", [Part("all", facts)])
    checker = Checker(corpus=folder)
    return lambda text, as_of=TODAY: checker.check(text, as_of=as_of)


def flags(report):
    findings = (finding for citation in report.citations for finding in citation.findings)
    return [(finding.rule, finding.severity) for finding in findings if finding.severity in ("wrong", "suspect")]
