"""Whom the federal courts bind."""

import re
from datetime import date

from citeground.jurisdictions.us.courts import Court, Level, court_by_id
from citeground.jurisdictions.us.judiciary.governing_law import governing_law, speaks_of
from citeground.jurisdictions.us.judiciary.places import CAPITAL, circuit_of
from citeground.jurisdictions.us.tables import own_table
from citeground.model.forum import BindingForce, Forum, Precedent, binding, persuasive, unknown
from citeground.model.language import phrase

# Bonner v. City of Prichard, 661 F.2d 1206; Stein v. Reynolds Securities, 667 F.2d 33
_FIFTH_DIVIDED = date(1981, 10, 1)
_MONTH_OF_1981 = re.compile(r"\b(?:(Oct|Nov|Dec)|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep)[a-z]*\.?\s+(?:[0-9]+,\s+)?1981")
_EIGHTH_DIVIDED = 1929
# M.A.P. v. Ryan, 285 A.2d 310
_CAPITAL_COURTS_REORGANISED = 1971


def is_federal(forum: Forum) -> bool:
    court = court_by_id(forum.court or "")
    return bool(court and court.level is not Level.STATE)


def weigh_supreme_court(precedent: Precedent, forum: Forum) -> BindingForce:
    if forum.court == "scotus":
        return binding(phrase("the Court follows its own decisions unless it overrules them"))
    if is_federal(forum):
        return binding(phrase("the Supreme Court binds every federal court"))
    law = governing_law(precedent.sentence())
    if law.is_only_federal:
        return binding(phrase("the Supreme Court binds state courts on federal law"))
    if law.states and not law.is_federal and forum.region:
        # A state's rule is often cited with the federal limit on it.
        is_sure = law.chooses_a_state and not law.may_overlap
        return persuasive(phrase("the Supreme Court does not bind a state court on state law"), is_sure=is_sure)
    return unknown(
        phrase("the Supreme Court binds state courts on federal law only, and the governing law is not stated")
    )


def weigh_circuit(precedent: Precedent, court: Court, forum: Forum) -> BindingForce:
    if not is_federal(forum):
        return _circuit_in_a_state(precedent, court, forum)
    if forum.court == "scotus":
        return persuasive(phrase("no lower court binds the Supreme Court"))
    if not (own := circuit_over(forum)):
        return unknown(phrase("it depends on the circuit to which an appeal would lie"))
    if court.id == "cafc" and own != "cafc":
        if speaks_of("patent", sentence := precedent.sentence()) or speaks_of("patent_doctrine", sentence):
            return binding(phrase("the Federal Circuit governs patent law"))
        return unknown(phrase("the Federal Circuit binds here on patent law only, and the governing law is not stated"))
    if court.id == own:
        if forum.court == own:
            return binding(phrase("a published decision binds the circuit's later panels"))
        if own != "cafc" and _is_on_patent_law(precedent):
            return persuasive(phrase("the Federal Circuit, not the regional circuit, governs patent law"))
        return binding(phrase("a circuit's published decisions bind the federal courts within it"))
    if own == "cafc" and forum.court != own:
        return persuasive(phrase("this court's appeals go to the Federal Circuit"), is_sure=False)
    if forum.court == "cafc" and not _is_on_patent_law(precedent):
        return unknown(
            phrase("outside its own subjects, the Federal Circuit applies the law of the circuit appealed from")
        )
    if (court.id, own) == ("ca5", "ca11") and (inherited := _former_fifth(precedent)):
        return inherited
    if (court.id, own) == ("ca8", "ca10") and (precedent.year or 0) <= _EIGHTH_DIVIDED:
        return unknown(phrase("it may be from before the Tenth Circuit was formed out of the Eighth"))
    return persuasive(phrase("one circuit does not bind the courts of another"), is_from_elsewhere=True)


def weigh_other_federal(court: Court, forum: Forum) -> BindingForce:
    sitting = court_by_id(forum.court or "")
    in_bankruptcy = bool(sitting and sitting.kind == "bankruptcy")
    if court.level is Level.DISTRICT:
        if in_bankruptcy and court.location == forum.region:
            return unknown(phrase("courts differ on whether a district judge binds the district's bankruptcy court"))
        if court.id == forum.court:
            return persuasive(phrase("a district court's decision does not bind even the same court"))
        return persuasive(phrase("a district court's decision binds no other court"))
    if court.id.startswith("bap") and in_bankruptcy and circuit_over(forum) == court.id.replace("bap", "ca"):
        return unknown(phrase("courts differ on whether an appellate panel binds the circuit's bankruptcy courts"))
    if court.kind == "bankruptcy":
        return persuasive(phrase("a bankruptcy court's decision binds no other court"))
    if court.id in own_table("hierarchy")["before_the_federal_circuit"] and circuit_over(forum) == "cafc":
        return binding(phrase("the Federal Circuit adopted the decisions of the courts that it replaced"))
    if court.id == "uscfc":
        return persuasive(phrase("a decision of the Court of Federal Claims binds no other court, nor that one"))
    if court.kind == "international":
        return persuasive(phrase("it is another country's decision"), is_sure=False)
    return unknown(phrase("a special court or agency binds only in its own field"))


def circuit_over(forum: Forum) -> str | None:
    court = court_by_id(forum.court or "")
    if court and (court.level is Level.CIRCUIT or court.id.startswith("bap")):
        return court.id.replace("bap", "ca")
    if forum.court in own_table("hierarchy")["under_the_federal_circuit"]:
        return "cafc"
    return circuit_of(forum.region or "")


def _circuit_in_a_state(precedent: Precedent, court: Court, forum: Forum) -> BindingForce:
    if not forum.region:
        return unknown(phrase("a circuit binds only the federal courts within it, and no court is named"))
    if (court.id, forum.region) == ("cadc", CAPITAL) and (precedent.year or 0) <= _CAPITAL_COURTS_REORGANISED:
        return unknown(phrase("the D.C. Circuit's decisions before February 1971 bind the District's own courts"))
    return persuasive(phrase("a federal circuit never binds a state court"))


def _is_on_patent_law(precedent: Precedent) -> bool:
    if not precedent.document_says("patent"):
        return False
    sentence = precedent.sentence()
    return speaks_of("patent_doctrine", sentence) and not speaks_of("regional", sentence)


def _former_fifth(precedent: Precedent) -> BindingForce | None:
    adopted = binding(phrase("Fifth Circuit decisions before October 1981 bind the Eleventh"))
    year, month = precedent.year, _MONTH_OF_1981.search(precedent.written)
    if year and year < _FIFTH_DIVIDED.year:
        return adopted
    if re.search(r"Unit\s+B", precedent.written):
        return binding(phrase("decisions of the former Fifth Circuit's Unit B bind the Eleventh"))
    if year and year > _FIFTH_DIVIDED.year:
        is_former = "Former" in precedent.written or year == _FIFTH_DIVIDED.year + 1
        return (
            persuasive(phrase("it binds the Eleventh only if Unit B decided it"), is_sure=False) if is_former else None
        )
    if (precedent.decided and precedent.decided < _FIFTH_DIVIDED) or (month and not month[1]):
        return adopted
    if precedent.decided or month:
        return persuasive(
            phrase("after September 1981, only the Fifth Circuit's Unit B binds the Eleventh"), is_sure=False
        )
    return unknown(phrase("it binds the Eleventh Circuit if it was decided before October 1981"))
