"""Does a decision bind a UK forum?"""

import re

from citeground.jurisdictions.uk.benches import APPEAL, FINAL, INFERIOR, TABLE, Bench, bench_of
from citeground.jurisdictions.uk.tables import folded
from citeground.model.forum import BindingForce, Forum, Precedent, binding, persuasive, unknown
from citeground.model.language import phrase

_ENGLAND, _SCOTLAND = "England and Wales", "Scotland"
_IN_BRACKETS = re.compile(r"\(((?:[A-Z][a-z]{0,2}\.? ?){1,4}(?:\(E\))?)\)")
_BRACKETED = {folded(written): court for written, court in TABLE["in_brackets"].items()}
_SCOTTISH_APPEAL = re.compile(r" SC \((?:HL|UKSC)\) ")
_LAST_YEAR_OF_EU_LAW = 2020


def weigh(precedent: Precedent, forum: Forum) -> BindingForce:
    if precedent.jurisdiction == "eu":
        if (precedent.year or 0) > _LAST_YEAR_OF_EU_LAW:
            return persuasive(
                phrase("EU decisions after 2020 do not bind, save under the Withdrawal Agreement"), is_sure=False
            )
        return unknown(phrase("EU decisions up to 2020 bind the lower courts on assimilated law only"))
    if any(" EHRR " in key for key in precedent.keys):
        return persuasive(phrase("UK courts must take Strasbourg's decisions into account, but are not bound by them"))
    bench, sitting = bench_of(precedent.court or _court_in_brackets(precedent)), bench_of(forum.court)
    if not bench:
        return unknown(phrase("the court that decided it is not known, or is a special one"))
    if forum.court == "ukpc":
        return unknown(phrase("the Privy Council applies the law of the country appealed from"))
    if bench.id == "ukpc":
        # Willers v Joyce (No 2) [2016] UKSC 44: the Board can direct that English courts follow it.
        return persuasive(
            phrase("the Privy Council does not bind UK courts"), is_sure=not precedent.document_says("willers")
        )
    if bench.rank == FINAL:
        return _final_court(precedent, forum, sitting)
    if bench.rank == INFERIOR:
        # A High Court judge can sit in the Family Court.
        return persuasive(phrase("a first-instance decision of that court binds no other"), is_sure=bench.id != "ewfc")
    if sitting and sitting.rank == FINAL:
        return persuasive(phrase("no lower court binds the Supreme Court"))
    if bench.region and forum.region and bench.region != forum.region:
        return persuasive(
            phrase(
                "a court of {region} does not bind those of {forum_region}",
                region=bench.region,
                forum_region=forum.region,
            )
        )
    if not sitting:
        is_appellate = bench.rank == APPEAL and bench.region == forum.region
        return (
            binding(phrase("it binds the courts of {region}", region=bench.region))
            if is_appellate
            else unknown(phrase("it depends on the court"))
        )
    return _by_rank(bench, sitting)


def _court_in_brackets(precedent: Precedent) -> str | None:
    found = (_BRACKETED.get(folded(written)) for written in _IN_BRACKETS.findall(precedent.written))
    return next(filter(None, found), None)


def _final_court(precedent: Precedent, forum: Forum, sitting: Bench | None) -> BindingForce:
    if sitting and sitting.rank == FINAL:
        return binding(
            phrase("the court follows its own and the House of Lords' decisions unless it departs from them")
        )
    if sitting and sitting.is_criminal:
        return unknown(
            phrase("the Supreme Court binds Scotland's criminal courts on devolution and compatibility issues only")
        )
    if forum.region == _SCOTLAND and not any(_SCOTTISH_APPEAL.search(key) for key in precedent.keys):
        return unknown(phrase("it binds in Scotland if the appeal was Scottish, or the law is the same"))
    return binding(phrase("the Supreme Court and the House of Lords bind the courts below them"))


def _by_rank(bench: Bench, sitting: Bench) -> BindingForce:
    if bench.binds:
        if sitting.id in bench.binds:
            return binding(phrase("it binds the courts or tribunals whose appeals it hears"))
        # The Upper Tribunal follows its own starred and country guidance decisions.
        return persuasive(
            phrase("it binds only the courts or tribunals whose appeals it hears"), is_sure=bench != sitting
        )
    if bench.is_criminal != sitting.is_criminal and sitting.id not in ("sac", "scotsc"):
        return persuasive(phrase("Scotland's civil and criminal courts do not bind one another"))
    if not sitting.region and bench.region != _ENGLAND:
        return unknown(phrase("it binds a tribunal that sits in {region}", region=bench.region))
    if bench.rank > sitting.rank:
        if sitting.region:
            return binding(phrase("a higher court binds those below it"))
        return binding(phrase("a higher court binds those below it in {region}", region=bench.region))
    if bench.rank == sitting.rank == APPEAL:
        return binding(phrase("an appeal court is bound by its own decisions, with narrow exceptions"))
    if bench.rank == sitting.rank:
        return persuasive(phrase("a court of the same rank is usually followed, but does not bind"))
    return persuasive(phrase("a lower court does not bind a higher one"))
