from citeground.service.audit.log import entries
from citeground.service.database.tables.audit import audit_log
from tests.firm import id_of
from tests.guard.law import INVENTED, REAL, UNCOVERED

MEMO = f"One. {UNCOVERED}. Two. Id. at 778. Three. {INVENTED}. Four. {REAL}."
CONFIRM = {"decision": "confirmed", "reason": "Read them."}


def states(person, memo):
    return [node.attributes["class"].split()[-1] for node in person.get(memo).tree.css(".cite")]


def logged(firm, memo):
    with firm.database.reading() as connection:
        found = entries(connection, audit_log.c.memo == id_of(memo))
        return [(each.action, each.particulars["items"]) for each in found if each.action.startswith("citation-")]


def test_mentions_are_decided_changed_and_withdrawn_as_one(firm):
    memo = firm.memo(MEMO)
    assert firm.attorney.get(memo).tree.css_first("#decision [name=like][checked]")
    for decision, state in ("confirmed", "confirmed"), ("overridden", "overridden"), ("withdrawn", "open"):
        firm.attorney.decide(memo, 1, decision, like=1)
        assert states(firm.attorney, memo) == [state, state, "open", "verified"]


def test_citations_that_lead_to_no_authority_are_not_taken_for_one(firm):
    page = firm.attorney.get(firm.memo("He fell. Id. at 3. He rose. Id. at 9."))
    assert ["checked" in box.attributes for box in page.tree.css("[name=like]")] == [False]


def test_several_are_decided_with_one_reason_and_each_is_logged(firm):
    page = firm.attorney.get(f"{(memo := firm.memo(MEMO))}/together")
    rows = [box.attributes["value"] for box in page.tree.css("[name=items]")]
    assert rows == ["3", "1 2"]
    firm.attorney.post(f"{memo}/together", items=rows, **page.seen, **CONFIRM)
    assert states(firm.attorney, memo) == ["confirmed"] * 3 + ["verified"]
    assert logged(firm, memo) == [("citation-confirmed", [1, 2]), ("citation-confirmed", [3])]


def test_deciding_together_never_replaces_a_decision_and_saves_all_or_none(firm):
    seen = firm.attorney.get(memo := firm.memo(MEMO)).seen
    firm.partner.decide(memo, 3, "overridden")
    stale = firm.attorney.post(f"{memo}/together", items=["1 2", "3"], **seen, **CONFIRM)
    assert (stale.status, "partner has overridden" in stale.problem.lower()) == (409, True)
    kept = [each.attributes["value"] for each in stale.tree.css("[checked], [name=reason]")]
    assert kept == ["1 2", "confirmed", "Read them."]
    sent = [{"items": "1 3", "overrules": 1}, {"items": "1 4"}, {"items": "1 99"}, {"items": "1 x"}, {}]
    sent += [{"items": "1", "decision": "corrected"}, {"items": "1", "decision": "withdrawn"}]
    statuses = [firm.attorney.act(memo, "together", **CONFIRM | fields).status for fields in sent]
    assert statuses == [409, 409, 404, 422, 422, 422, 422]
    assert states(firm.attorney, memo) == ["open", "open", "overridden", "verified"]


def test_ticks_are_not_carried_to_another_version(firm):
    seen = firm.attorney.get(memo := firm.memo(MEMO)).seen
    firm.author.post(f"{memo}/edit", text=f"First. {INVENTED}. {MEMO}")
    firm.work()
    page = firm.attorney.post(f"{memo}/together", items="2 3", **seen, **CONFIRM)
    assert (page.status, page.tree.css("[name=items][checked]"), logged(firm, memo)) == (409, [], [])


def test_what_is_not_a_citation_is_dismissed_and_the_certificate_says_so(firm):
    firm.attorney.review(memo := firm.memo(MEMO), decision="dismissed", reason="A part number.")
    assert "Dismissed by The Attorney: A part number." in firm.author.get(f"{memo}/export?format=html").words
