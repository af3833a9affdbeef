"""Where the facts about US cases come from, and whether each source is sound enough to accuse on."""

from datetime import date

from citeground.model.authority import CORROBORATED, Provenance

SUPREME_COURT = Provenance(
    id="us-reports",
    title="Index of the United States Reports",
    origin="Fowler and Jeon's Supreme Court citation network; the Court's list of decision dates; "
    "the Supreme Court Database; the Library of Congress's United States Reports collection; "
    "jeffpar's Argument Aloud index, with some names from Oyez",
    as_of=date(2026, 6, 30),
    may_accuse=True,
)
SUPREME_COURT_UNSURE = Provenance(
    id="us-reports-unsure",
    title="Retyped and unnamed entries of the United States Reports",
    origin="A retyped list of volumes 592 to 606; rows of Fowler and Jeon's network that have no name",
    as_of=date(2025, 6, 30),
    may_accuse=False,
)
COMPANIONS = Provenance(
    id="us-reports-companions",
    title="Cases decided together in the United States Reports",
    origin='The captions and "Together with" notes of opinions from CourtListener (Free Law Project)',
    as_of=date(2025, 6, 30),
    may_accuse=True,
)
CONSOLIDATED = Provenance(
    id="us-reports-companions",
    title="Consolidated cases in the Supreme Court Database",
    origin="The Supreme Court Database, by docket, 1946 to 2024",
    as_of=date(2025, 6, 30),
    may_accuse=True,
)
STATE_COURTS = Provenance(
    id="cap-most-cited",
    title="Much-cited state cases, Caselaw Access Project",
    origin="Caselaw Access Project, Harvard Law School Library",
    as_of=date(2024, 3, 31),
    may_accuse=True,
)
CIRCUITS = Provenance(
    id="courtlistener-circuits",
    title="CourtListener's list of First, Second and Third Circuit cases",
    origin="CourtListener (Free Law Project), collected by chansooligans on GitHub",
    as_of=date(2026, 12, 25),
    may_accuse=False,
)
CITED = Provenance(
    id="cited-in-opinions",
    title="Citations that courts wrote in their opinions",
    origin="Opinions from CourtListener (Free Law Project)",
    as_of=date(2026, 12, 25),
    may_accuse=False,
)
AGREED = Provenance(
    id=CORROBORATED,
    title="Citations on which two opinions, or an opinion and a list, agree",
    origin="Opinions and lists from CourtListener (Free Law Project)",
    as_of=date(2026, 12, 25),
    may_accuse=False,
)
OVERRULED = Provenance(
    id="conan-overruled",
    title="Table of overruled Supreme Court decisions",
    origin="Constitution Annotated (Library of Congress), May 2022, with later overrulings and our corrections",
    as_of=date(2024, 6, 28),
    may_accuse=True,
)
KNOWN_BAD_LAW = Provenance(
    id="known-bad-law",
    title="a model-written table of well-known bad law",
    origin="Written by a language model from general knowledge; no lawyer has reviewed it",
    as_of=date(2025, 6, 30),
    may_accuse=False,
)
HISTORY_IN_OPINIONS = Provenance(
    id="history-in-opinions",
    title="later history read from court opinions",
    origin="Opinions from CourtListener (Free Law Project), read by the citator",
    as_of=date(2026, 12, 25),
    may_accuse=False,
)
VOLUME_YEARS = Provenance(
    id="volume-years",
    title="Years observed in each volume",
    origin="Counted from CourtListener, the Caselaw Access Project and citations in opinions",
    as_of=date(2026, 12, 25),
    may_accuse=True,
)
