"""A little invented law with its texts, and answers about it."""

from citeground import Checker
from citeground.corpus.store.writer import Part, write_parts
from tests.held_texts import LARK, lark, provision

CITED = f"{LARK} (2d Cir. 2022)"
RULE = "A ferry operator shall give each passenger timely warning of any hazard that its crew has seen."
ARTICLE = "Боржник, який спізнився з поверненням грошей, доплачує кредиторові за кожен день прострочення."
QUESTION = "Must a ferry operator give a passenger warning of a hazard?"
SOUND = f"Yes. The crew has to speak up: “{RULE}” {CITED}."
INVENTED = "Quillfeather Ferries, Inc. v. Port Authority, 347 U.S. 483 (1954)"
UNCOVERED = "Gull v. Pier Co., 512 F.3d 777 (9th Cir. 2008)"
REAL = "Hanna v. Plumer, 380 U.S. 460 (1965)"
OVERRULED = "Plessy v. Ferguson, 163 U.S. 537 (1896)"
MISQUOTED = f"Yes. “{RULE.replace('timely', 'written')}” {CITED}."
FILLER = "The boat left the pier at six and the passengers went below to keep out of the rain that evening. "


def checker_of_the_law(folder, more=()):
    write_parts(folder / "publisher.sqlite", [Part("all", [*lark(), *provision("ua:435-15/625", ARTICLE), *more])])
    return Checker(corpus=folder)


def rules(guarded):
    return [(objection.finding.rule, objection.action) for objection in guarded.objections]
