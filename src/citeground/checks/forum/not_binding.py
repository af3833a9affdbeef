"""Does the case bind the forum? And does the text say that it does?"""

from citeground.checks.context import Context, NotRun, Outcome
from citeground.checks.forum.foreign_law import is_foreign, may_govern, passed_off
from citeground.checks.forum.presentation import Presented, presentation
from citeground.checks.forum.sentence import Setting
from citeground.checks.forum.weight import standing_of
from citeground.checks.use import Use
from citeground.model.citation import Kind
from citeground.model.claim import Force, Weight
from citeground.model.finding import Finding, Rule, Severity
from citeground.model.forum import Forum, Standing

_NO_FORUM = NotRun("no forum")


def check_jurisdiction(use: Use, context: Context) -> Outcome:
    if not (forum := context.forum) or context.is_draft:
        yield _NO_FORUM
        return
    if not use.citation.key and use.citation.kind is not Kind.CASE:
        yield NotRun("what it refers to is not known")
        return
    standing = standing_of(use, forum, context) if use.citation.kind is Kind.CASE else None
    if standing:
        yield Weight(standing.force, standing.reason)
    if is_foreign(use, forum) and (found := passed_off(use, forum)):
        law, setting = found
        message = (
            f"This is another country's law, but the text offers it for “{law}”;"
            " cite the forum's own, or say whose it is."
        )
        yield _finding(use, forum, setting, message)
    elif standing and standing.force is Force.UNKNOWN:
        yield NotRun("cannot tell whether it binds")
    elif standing and standing.force is Force.PERSUASIVE and standing.is_sure:
        yield from _if_overstated(use, standing, forum, context)


def _if_overstated(use: Use, standing: Standing, forum: Forum, context: Context) -> Outcome:
    if not (found := presentation(use, forum)):
        return
    how, setting = found
    if is_foreign(use, forum) and may_govern(use, setting):
        return
    if how is Presented.AS_THIS_CIRCUITS and not standing.is_from_elsewhere:
        return
    # What is said of a string of citations is true if it is true of one of them, or of a case that one quotes.
    is_shared = how is not Presented.BY_NAME or setting.stands_alone or use.claim.signal
    beside = (use.reading.uses[member] for member in (*setting.cluster.members, *setting.cluster.nested))
    if is_shared and any(other is not use and _may_bind(other, forum, context) for other in beside):
        return
    role = "this circuit's" if how is Presented.AS_THIS_CIRCUITS else "controlling"
    message = (
        f"The text presents this case as {role}, but the forum is {forum.name}, and {standing.reason};"
        " cite a case that binds, or offer this one as persuasive."
    )
    yield _finding(use, forum, setting, message)


def _may_bind(use: Use, forum: Forum, context: Context) -> bool:
    if use.citation.kind is not Kind.CASE:
        return not is_foreign(use, forum)
    standing = standing_of(use, forum, context)
    return standing.force is not Force.PERSUASIVE or not standing.is_sure


def _finding(use: Use, forum: Forum, setting: Setting, message: str) -> Finding:
    evidence = {
        "forum": forum.name,
        "forum_origin": forum.origin.value,
        "sentence": " ".join(use.reading.prose.text[setting.start : setting.end].split()),
    }
    return Finding(Rule.NOT_BINDING, Severity.SUSPECT, message, evidence)
