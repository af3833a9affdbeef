import pytest

from citeground.jurisdictions.names import Likeness
from citeground.jurisdictions.us.captions import NAMES

DIFFERENT, PARTLY, SAME = Likeness

# fmt: off
PAIRS = [
    ("abbreviations", "Brown v. Bd. of Educ.", "Brown v. Board of Education of Topeka", SAME),
    ("contractions", "Nat'l Ass'n of Mfrs. v. Dep't of Def.",
     "National Association of Manufacturers v. Department of Defense", SAME),
    ("et al. and Inc.", "Celotex Corp. v. Catrett", "CELOTEX CORPORATION et al. v. CATRETT, ADMINISTRATRIX", SAME),
    ("reversed parties", "Iqbal v. Ashcroft", "Ashcroft v. Iqbal", SAME),
    ("initials", "Chevron v. NRDC", "Chevron U.S.A. Inc. v. Natural Resources Defense Council", SAME),
    ("initials after US", "USAID v. Alliance", "Agency for International Development v. Alliance", SAME),
    ("an agency's nickname", "NLRB v. Erie Resistor Corp.", "Labor Board v. Erie Resistor Corp.", SAME),
    ("a railway's initials", "Baltimore & Ohio Railroad v. United States", "B. & O. R. Co. v. U.S.", SAME),
    ("a company by its kind", "Hannibal Ry. v. Husen", "Railroad Co. v. Husen", SAME),
    ("In re and Matter of", "In re Gault", "Matter of Gault et al.", SAME),
    ("a short name", "Twombly", "Bell Atlantic Corp. v. Twombly", SAME),
    ("the state by its title", "Terry v. State", "Terry v. Ohio", SAME),
    ("old spelling", "McCulloch v. Maryland", "M'Culloch v. State of Maryland", SAME),
    ("accents", "Adarand v. Peña", "Adarand Constructors v. Pena", SAME),
    ("a space in a name", "California v. LaRue", "California v. La Rue", SAME),
    ("one party wrong", "Miranda v. Texas", "Miranda v. Arizona", PARTLY),
    ("a shared common word", "Brown v. Board of Regents", "Brown v. Board of Education", PARTLY),
    ("a misspelling", "Hope v. United States", "Hoke v. United States", PARTLY),
    ("a shared United States", "United States v. Smith", "United States v. Nixon", DIFFERENT),
    ("a shared State", "State v. Smith", "State v. Johnson", DIFFERENT),
    ("a shared state", "Smith v. Ohio", "Mapp v. Ohio", DIFFERENT),
    ("a shared office", "Smith v. Commissioner", "Welch v. Commissioner of Internal Revenue", DIFFERENT),
    ("a shared kind of business", "Miller v. United Airlines", "Olsen v. American Airlines", DIFFERENT),
    ("the government alone", "United States", "United States v. Nixon", DIFFERENT),
    ("a shared In re", "In re Smith", "In re Winship", DIFFERENT),
]
# fmt: on


@pytest.mark.parametrize(("cited", "known", "likeness"), [r[1:] for r in PAIRS], ids=[r[0] for r in PAIRS])
def test_likeness(cited, known, likeness):
    assert NAMES.compare(cited, known) is likeness
