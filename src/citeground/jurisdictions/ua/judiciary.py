"""Ukraine's courts, as the core sees them."""

from citeground.jurisdictions.country import Judiciary
from citeground.jurisdictions.ua.benches import HIGHEST, LOWER
from citeground.jurisdictions.ua.forums import TABLE, forum_in_caption, forums_named
from citeground.model.forum import BindingForce, Forum, Precedent, binding, persuasive, unknown
from citeground.model.language import phrase


def weigh(precedent: Precedent, forum: Forum) -> BindingForce:
    if forum.court == "echr":
        return persuasive(phrase("no decision formally binds the European Court of Human Rights"), is_sure=False)
    if precedent.court == "echr":
        return binding(phrase("Strasbourg's case law is a source of law in Ukraine (Law 3477-IV, article 17)"))
    if precedent.court == "ua-ccu":
        if any("-у" in key for key in precedent.keys):
            return unknown(
                phrase("an ухвала of the Constitutional Court settles procedure, and may state no legal position")
            )
        return binding(phrase("the Constitutional Court's decisions bind every court (Constitution, article 151-2)"))
    if precedent.court in LOWER:
        return persuasive(
            phrase("only the Supreme Court's conclusions of law bind other courts (Law 1402-VIII, article 13)")
        )
    if precedent.court not in HIGHEST:
        return unknown(phrase("the court that decided it is not known"))
    if forum.court == "ua-ccu":
        return persuasive(phrase("the Supreme Court does not bind the Constitutional Court"))
    if forum.court == "ua-sc-grand" and precedent.court != "ua-sc-grand":
        # The scanner takes "Верховний Суд" at its word, and the Grand Chamber is often called so.
        return persuasive(phrase("the Grand Chamber may depart from the other benches' conclusions"), is_sure=False)
    sentence = precedent.sentence().lower()
    if "ухвал" in sentence.replace("ухвален", "").replace("ухвалив", "") and "постанов" not in sentence:
        return unknown(phrase("conclusions that courts must apply are given in a постанова, and this may be an ухвала"))
    if precedent.court == "ua-scu":
        return binding(phrase("the former Supreme Court's conclusions stand until the Grand Chamber departs from them"))
    return binding(
        phrase("courts must take the Supreme Court's conclusions of law into account (Law 1402-VIII, article 13)")
    )


JUDICIARY = Judiciary(
    named=forums_named,
    in_caption=forum_in_caption,
    weigh=weigh,
    binds_nowhere_in=lambda court: forums_named("ua")[0] if court in LOWER else None,
    law_names="|".join(TABLE["law"]),
    mentions="|".join(TABLE["mention"]),
)
