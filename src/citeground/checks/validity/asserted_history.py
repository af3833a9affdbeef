"""The rule `detail-unchecked` for later history: the document says what became of a case, but does any source?"""

from collections.abc import Iterator

from citeground.checks.context import Context, Mention
from citeground.checks.evidence.history import Citator
from citeground.checks.validity.acknowledgement import Admission
from citeground.checks.validity.treatment import listed_treatments
from citeground.model.authority import Case
from citeground.model.finding import Rule
from citeground.model.history import Treatment
from citeground.model.language import phrase
from citeground.model.observation import Observation


def unconfirmed_history(mention: Mention, context: Context) -> Iterator[Observation]:
    if not (case := mention.held.case):
        return
    undoings = [each for each in context.admissions.at(mention.index) if each.is_plain]
    # In "A, overruled by B, is no longer good law", the last words are of A.
    if mention.citation.history and any(link.undoes for link in mention.examination.links.get(mention.index, ())):
        undoings = [each for each in undoings if each.by or not each.words.startswith(("no longer", "bad law"))]
    known = _treatments(case, mention) if undoings else []
    unconfirmed = [each for each in undoings if not any(map(each.is_of, known))]
    for link in mention.examination.links.get(mention.index, ()):
        if link.is_history and link.earlier == mention.index and not link.undoes:
            # No list says what was affirmed or refused review. One can show a later decision in the same lawsuit.
            later = context.mentions[link.later]
            if not later.held.case or not later.held.full.name:
                unconfirmed.append(Admission(link.words, later.citation))
    if not unconfirmed:
        return
    said, by = unconfirmed[0].words, unconfirmed[0].by
    later_case = f" ({mention.country.label(by)})" if by and by.key else ""
    fact = phrase(
        "No source confirms the later history that the text gives for {name}: “{said}”{later_case}",
        name=case.name,
        said=said,
        later_case=later_case,
    )
    yield Observation.unknown(Rule.DETAIL_UNCHECKED, fact, phrase("check it in a citator"), evidence={"history": said})


def _treatments(case: Case, mention: Mention) -> list[Treatment]:
    corpus = mention.context.corpus
    citator = Citator(mention.citation.jurisdiction, corpus)
    derived = citator.treatments(citator.decision(case)) if corpus.has_texts() else ()
    return [each for each in (*listed_treatments(case, mention), *derived) if not each.kind.is_mild]
