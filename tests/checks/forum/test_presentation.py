"""`not-binding` fires only where the text itself calls the case controlling. Harlan v. Voss is made up."""

import pytest

import citeground

CHECKER = citeground.Checker()
CASES = {
    "ninth": "Harlan v. Voss, 912 F.3d 1104 (9th Cir. 2018)",
    "second": "Roe v. Poe, 912 F.3d 1204 (2d Cir. 2018)",
    "district": "Harlan v. Voss, 412 F. Supp. 3d 310 (S.D.N.Y. 2019)",
    "california": "Harlan v. Voss, 41 Cal. 4th 1220 (2007)",
    "iqbal": "Ashcroft v. Iqbal, 556 U.S. 662 (2009)",
}


def flags(text, forum="S.D.N.Y."):
    citations = CHECKER.check(text.format(**CASES), forum=forum).citations
    return [finding for citation in citations for finding in citation.findings if finding.rule == "not-binding"]


@pytest.mark.parametrize(
    "text",
    [
        "{ninth}, is binding precedent that requires dismissal.",
        "**{ninth}** is the controlling authority in the Second Circuit.",
        "{ninth} is mandatory authority in the Southern District of New York.",
        "{ninth} is directly on point and binding on this Court.",
        "{ninth}, which this Court must follow, voids a late notice.",
        "{district}, a binding decision of this District, says the same.",
        "The rule in {ninth} is binding on all federal courts.",
        "This Court is bound by the holding of {ninth}.",
        "The Court must\nfollow {district}, and grant the motion.",
        "This Court has no discretion to depart from {ninth}.",
        "We find {ninth} controlling on this issue.",
        "The outcome here is dictated by {ninth}.",
        "Under the controlling decision in {ninth}, the claim is late.",
        "Because the plaintiff did not give notice, {ninth}, controls.",
        "Defendant argues for a broader rule, but {ninth}, is controlling here.",
        "Under {ninth}, which is binding here, the notice was void.",
        "Plaintiff's argument is foreclosed by controlling authority. See {ninth}.",
        "In {ninth}, the Second Circuit held that a late notice is void.",
        "The controlling case on late notice is {ninth}.",
        "The court in {ninth} voided the notice, and its ruling is binding here.",
        "Harlan controls here. {ninth}.",
        "A late notice is void. {ninth} (binding precedent).",
        "Controlling precedent forecloses that argument. {ninth}.",
        "The claim fails under binding Second Circuit precedent. See {ninth}.",
        "In {ninth}, the court voided a late notice. That holding binds this Court.",
        "In {ninth}, the court voided a late notice. Harlan is binding here.",
        "This Circuit has held that a late notice is void. {ninth}.",
        "The Second Circuit has squarely held that a late notice is void. {ninth}.",
        "Harlan v. Voss, 300 F. App'x 912 (2d Cir. 2008), is binding on this Court.",
        "Harlan v. Voss, 2012 WL 345678 (2d Cir. Mar. 2, 2012), controls this case.",
        "This Court is bound by the dissent in {iqbal}.",
    ],
)
def test_a_case_that_does_not_bind_is_flagged_when_called_controlling(text):
    assert len(flags(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "{second}, is binding precedent.",
        "A late notice is void. {ninth}.",
        "The Court should follow {ninth}.",
        # Denied, supposed or asked
        "{ninth}, is not binding, but it is instructive.",
        "Even if {ninth}, controls, the claim fails.",
        "Cases such as {ninth} are hardly binding.",
        "It is hard to see how {ninth} controls.",
        "Is {ninth} binding here?",
        "No controlling authority addresses the point. See {ninth}.",
        # Someone else's view
        "Plaintiff contends that {ninth}, is controlling.",
        "{ninth}, is controlling, Plaintiff insists.",
        "The notion that this Court is bound by {ninth} is absurd.",
        "Plaintiff writes that “binding precedent requires it.” {ninth}.",
        # Binding somewhere else
        "In the Ninth Circuit, {ninth}, is controlling.",
        "{ninth}, is binding in California.",
        "For litigants in San Francisco, {ninth} is binding.",
        "The Ninth Circuit's controlling decision is {ninth}.",
        "The Second Circuit has held that the rule of {ninth} is unsound.",
        "Ninth Circuit courts are bound by {ninth}.",
        "The Ninth Circuit has held that a late notice is void. {ninth}.",
        # Something else binds
        "The arbitration clause in {ninth}, is binding.",
        "An arbitral award is binding on the parties. {ninth}.",
        "The plain language controls. {ninth}.",
        "A motion to reconsider must point to controlling authority. {district}.",
        "As law of the case, {district}, controls.",
        # A binding case stands with it, or behind it
        "Binding precedent requires notice. {second}; {ninth}.",
        "Binding precedent requires notice. {district} (quoting {second}).",
        "Binding precedent requires notice. Cf. {ninth}.",
        "The Second Circuit has held that a late notice is void, agreeing with {ninth}.",
        "Courts in this Circuit have held that a late notice is void. {district}.",
        # It may bind
        "{california}, controls.",
        "{iqbal} (Kennedy, J., concurring), controls.",
    ],
)
def test_no_one_is_accused_of_what_the_text_does_not_claim(text):
    assert flags(text) == []


@pytest.mark.parametrize(
    ("forum", "text", "is_flagged"),
    [
        ("Texas", "{california}, is binding on Texas courts.", True),
        ("Texas", "Texas courts are bound by {ninth}.", True),
        ("Texas", "The lease chooses California law. So {california}, controls.", False),
        ("Ohio", "Under Ohio law, {iqbal}, controls the pleading standard.", True),
        ("Ohio", "Ohio law is invalid, and {iqbal}, controls.", False),
        ("Ohio", "Under Ohio law the test is the same, so {iqbal}, controls.", False),
        ("N.D. Cal.", "On claim construction of the patent, {ninth}, is controlling.", True),
        ("EWCA", "This court is bound by Harlan v Voss [2019] EWHC 123 (Ch).", True),
        ("EWHC", "Harlan v Voss [2019] CSIH 12 is binding on the High Court.", True),
        ("EWHC", "Harlan v Voss [2019] CSIH 12 is binding in Scotland.", False),
        ("КСУ", "Висновок у постанові Верховного Суду від 12.03.2020 у справі № 910/1234/19 є обов'язковим.", True),
        ("КСУ", "Висновок у постанові Верховного Суду від 12.03.2020 у справі № 910/1234/19 не є обов'язковим.", False),
    ],
)
def test_each_forum_has_its_own_rules_and_names(forum, text, is_flagged):
    assert bool(flags(text, forum)) is is_flagged


def test_the_finding_gives_the_forum_the_reason_and_the_sentence():
    [finding] = flags("Notice was late. {ninth}, controls here.", "2d Cir.")
    assert finding.severity == "suspect"
    assert "Second Circuit, and one circuit does not bind the courts of another" in finding.message
    assert finding.evidence["sentence"] == f"{CASES['ninth']}, controls here."


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("## Binding precedent\n\n1. {second}\n2. *{ninth}*: a late notice is void.", 1),
        ("Mandatory authority:\n- {ninth}\n  - It voids a late notice.\n- {district}", 2),
        ("Controlling authority:\n- {second}\n\nPersuasive authority:\n- {ninth}", 0),
        ("Controlling authority in the Ninth Circuit:\n- {ninth}", 0),
        ("Controlling or most appropriate authority\n\n{ninth}", 0),
        ("Controlling authority:\n- {second}\n\nOthers agree.\n\n{ninth}, is one.", 0),
        ("- {ninth} — binding", 1),
        ("| Case | Weight |\n|---|---|\n| {second} | Persuasive |\n| {ninth} | **Controlling** |", 1),
        ("| Case | Weight |\n|---|---|\n| {second} | Binding |\n| {ninth} | Not binding |", 0),
        ("| Case | Binding? |\n|---|---|\n| {ninth} | Yes |\n| {california} | No |", 1),
        ("| Case | Weight in Oregon |\n|---|---|\n| {ninth} | Binding |", 0),
        ("| Case | Weight |\n|---|---|\n| {ninth} | Binding in the Ninth Circuit |", 0),
    ],
)
def test_a_label_over_a_list_or_in_a_row_presents_a_case_as_binding(text, count):
    assert len(flags(text)) == count


@pytest.mark.parametrize(
    "text",
    [
        "*Harlan* is controlling precedent in New York.[^1] So the notice is void.\n\n[^1]: {ninth}.",
        "This Court must follow *Harlan v. Voss* [1].\n\nReferences\n\n[1] {ninth}.",
        "Blue Ridge is binding here.\n\nSources:\n- Blue Ridge Mills, Inc. v. Voss, 912 F.3d 1104 (9th Cir. 2018)",
        "A late notice is void. {ninth}. Yours came in May. Harlan is binding on this Court.",
        "{ninth}, voids the notice, and as a reported decision it is binding authority in the Second Circuit.",
        "{ninth}, says as much, and it is binding precedent here.",
        "A late notice is void. {ninth}. It is mandatory authority.",
        "{ninth}, voids a late notice. The court must follow it.",
        "{ninth}, voids a late notice. Yours came in May. This Court is bound by that decision.",
        "The controlling case, which this Court has to follow, is {ninth}.",
        "{ninth} is binding here, and asks one thing: did the notice come in time?",
    ],
)
def test_a_case_is_called_binding_away_from_its_citation(text):
    assert len(flags(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "*Harlan* is not binding here.[^1]\n\n[^1]: {ninth}.",
        "*Harlan* is binding only in the Ninth Circuit.[^1]\n\n[^1]: {ninth}.",
        "*Harlan* is binding, but only in the Ninth Circuit.[^1]\n\n[^1]: {ninth}.",
        "*Iqbal* is binding here.[^1] *Harlan* agrees.[^2]\n\n[^1]: {iqbal}.\n[^2]: {ninth}.",
        "Harlan controls here.\n\n1. {ninth}.\n2. Harlan v. Poe, 912 F.3d 1204 (2d Cir. 2018).",
        "California governs here.\n\n1. Voss v. California, 912 F.3d 1104 (9th Cir. 2018).",
        "You are bound by Harlan's promise.\n\n1. {ninth}.",
        "{ninth}, voids a late notice. It is not binding authority.",
        "{ninth}, voids a late notice. It is binding authority only in the Ninth Circuit.",
        "{ninth}, voids a late notice. The court need not follow it.",
        "{ninth}, voids a late notice. In California, the court must follow it.",
        "{ninth}, is binding in the Ninth Circuit. The court must follow it.",
        "{ninth}, enforced the same clause. It is binding on you.",
        "{ninth}, voids a late notice. The Supreme Court later agreed, and that decision is binding here.",
        "{ninth}, voids a late notice. So does {second}. It is binding precedent.",
        "The question is this: {ninth} is binding here, or is it?",
    ],
)
def test_a_name_or_pronoun_that_claims_no_such_thing_passes(text):
    assert flags(text) == []


def test_a_retrieved_case_is_weighed_by_the_court_in_its_citation():
    source = {"page_content": "A late notice is void.", "metadata": {"citation": "912 F.3d 1104"}}
    guarded = citeground.Guard("strict", checker=CHECKER).check_output(
        f"{CASES['ninth']}, voids a late notice. It is binding precedent here.", sources=[source], forum="S.D.N.Y."
    )
    assert "not-binding" in [objection.finding.rule for objection in guarded.objections]
