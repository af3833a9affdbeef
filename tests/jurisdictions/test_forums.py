"""Forums, as people name them and as captions do."""

import pytest

import citeground


def forum_of(text="", **options):
    return citeground.check(text, **options).documents[0].forum


@pytest.mark.parametrize(
    ("court", "names"),
    [
        (
            "nysd",
            ["nysd", "NYSD", "S.D.N.Y.", "SDNY", "Southern District of New York", "District Court, S.D. New York"],
        ),
        ("vaed", ["EDVA", "U.S. District Court for the Eastern District of Virginia"]),
        ("wvnd", ["Northern District of West Virginia"]),
        ("cod", ["D. Colo.", "District of Colorado", "District Court, D. Colorado"]),
        ("dcd", ["D.D.C.", "United States District Court for the District of Columbia"]),
        ("deb", ["Bankr. D. Del.", "U.S. Bankruptcy Court for the District of Delaware"]),
        ("ca9", ["ca9", "9th Cir.", " 9th  Circuit ", "the Ninth Circuit"]),
        ("cadc", ["D.C. Cir.", "DC Circuit", "United States Court of Appeals for the District of Columbia Circuit"]),
        ("cafc", ["Fed. Cir.", "Court of Appeals for the Federal Circuit"]),
        ("scotus", ["SCOTUS", "U.S. Supreme Court", "Supreme Court of the United States"]),
        ("cal", ["Cal.", "California Supreme Court"]),
        ("ny", ["N.Y.", "New York Court of Appeals"]),
        ("nysupct", ["N.Y. Sup. Ct.", "Supreme Court of the State of New York, County of Kings"]),
        ("nyappdiv", ["1st Dep't", "Appellate Division, First Department"]),
        ("dc", ["D.C.", "D.C. Court of Appeals"]),
        ("lactapp", ["Louisiana Court of Appeal, First Circuit"]),
        ("delch", ["Del. Ch.", "Delaware Court of Chancery"]),
        ("uksc", ["UKSC", "UK Supreme Court"]),
        ("ukhl", ["HL", "House of Lords"]),
        ("ewca-civ", ["EWCA Civ", "Court of Appeal (Civil Division)"]),
        ("ewhc-kb", ["EWHC (KB)", "King’s Bench Division", "KBD"]),
        ("ua-sc", ["ВС", "Верховний Суд", "КЦС ВС", "Касаційний господарський суд", "Supreme Court of Ukraine"]),
        ("ua-sc-grand", ["ВП ВС", "Велика Палата Верховного Суду"]),
        ("ua-ccu", ["КСУ", "Конституційний Суд України"]),
        ("cjeu", ["CJEU"]),
    ],
)
def test_a_court_is_known_by_each_of_its_names(court, names):
    assert {name: forum_of(forum=name).court for name in names} == dict.fromkeys(names, court)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Texas", "the state courts of Texas"),
        ("tx", "the state courts of Texas"),
        ("Commonwealth of Virginia", "the state courts of Virginia"),
        ("Washington State", "the state courts of Washington"),
        ("Washington, D.C.", "the local courts of the District of Columbia"),
        ("Cal. Super. Ct.", "a trial court of California"),
        ("Circuit Court of Cook County, Illinois", "a trial court of Illinois"),
        ("USA", "the United States"),
        ("england", "England and Wales"),
        ("Ukraine", "Україна"),
        ("ВАКС", "Вищий антикорупційний суд"),
        ("Печерський районний суд міста Києва", "Печерський районний суд міста Києва"),
    ],
)
def test_a_place_or_a_kind_of_court_is_a_forum_too(written, name):
    forum = forum_of(forum=written)
    assert (forum.name, forum.court, forum.origin) == (name, None, "given")


@pytest.mark.parametrize(
    "name", ["", "Narnia", "12th Cir.", "Western District of Ohio", "Supreme Court of Canada", "Верховний суд США"]
)
def test_an_unknown_forum_is_refused(name):
    with pytest.raises(citeground.CitegroundError, match="is no court that citeground knows"):
        forum_of(forum=name)


@pytest.mark.parametrize(
    ("name", "choice"), [("Supreme Court", "scotus"), ("District of New York", "nyed"), ("Court of Session", "csoh")]
)
def test_an_ambiguous_forum_is_refused_with_the_choices(name, choice):
    with pytest.raises(citeground.CitegroundError, match=f"more than one court.*{choice}"):
        forum_of(forum=name)


def test_a_forum_must_be_a_string():
    with pytest.raises(TypeError, match="forum must be a str"):
        forum_of(forum=9)


PARTIES = "\n\nJANE ROE,\n  Plaintiff,\nv.   No. 24-123\nACME CO.,\n  Defendant.\n"
PROSE = "The plaintiff moves this court for an order that the defendant answer all of her questions.\n"


@pytest.mark.parametrize(
    ("caption", "forum"),
    [
        ("UNITED STATES DISTRICT COURT\nSOUTHERN DISTRICT OF NEW YORK" + PARTIES, "nysd"),
        ("1\n2\n8  UNITED STATES DISTRICT COURT\n9\n10  CENTRAL DISTRICT OF CALIFORNIA" + PARTIES, "cacd"),
        ("# **IN THE UNITED STATES BANKRUPTCY COURT**\n**FOR THE DISTRICT OF DELAWARE**\n\nIn re Acme Co.", "deb"),
        (PROSE + "UNITED STATES DISTRICT COURT\nIN AND FOR THE DISTRICT OF UTAH" + PARTIES, "utd"),
        ("UNITED STATES DISTRICT COURT\nDISTRICT OF MAINE\nSTATE OF TEXAS,\nPlaintiff,\nv.\nROE", "med"),
        ("No. 24-1\nIn the\nSupreme Court of the United States\nROE, Petitioner,\nv.\nPOE", "scotus"),
        (
            "IN THE UNITED STATES COURT OF APPEALS\nFOR THE FIFTH CIRCUIT" + PARTIES + "On Appeal from the\n"
            "UNITED STATES DISTRICT COURT\nSOUTHERN DISTRICT OF TEXAS",
            "ca5",
        ),
        ("SUPREME COURT OF THE STATE OF NEW YORK\nCOUNTY OF KINGS" + PARTIES, "nysupct"),
        ("SUPREME COURT OF THE STATE OF NEW YORK\nAPPELLATE DIVISION: FIRST DEPARTMENT" + PARTIES, "nyappdiv"),
        ("Fourth Court of Appeals\nSan Antonio, Texas" + PARTIES, "texapp"),
        ("SUPERIOR COURT OF THE STATE OF CALIFORNIA\nCOUNTY OF ALAMEDA" + PARTIES, "a trial court of California"),
        ("IN THE CIRCUIT COURT OF THE FIRST CIRCUIT\nSTATE OF HAWAIʻI" + PARTIES, "a trial court of Hawaii"),
        (
            "IN THE CIRCUIT COURT OF THE ELEVENTH JUDICIAL CIRCUIT\nIN AND FOR MIAMI-DADE COUNTY, FLORIDA" + PARTIES,
            "a trial court of Florida",
        ),
        (
            "CAUSE NO. 2024-1\nJANE ROE, § IN THE DISTRICT COURT OF\nPlaintiff, §\n§\nv. § HARRIS COUNTY, TEXAS",
            "a trial court of Texas",
        ),
        ("IN THE HIGH COURT OF JUSTICE\nKING’S BENCH DIVISION\nBETWEEN:\nROE Claimant", "ewhc"),
        ("IN THE COURT OF APPEAL\nCIVIL DIVISION\nON APPEAL FROM THE HIGH COURT OF JUSTICE\nCHANCERY DIVISION", "ewca"),
        ("Neutral Citation Number: [2019] EWCA Civ 123\nCase No: A1/2018/1", "ewca"),
        ("ПОСТАНОВА\nсправа № 910/1/20\nВелика Палата Верховного Суду у складі:", "ua-sc-grand"),
        (
            "Справа № 590/1/24\nУХВАЛА\nСуддя Сумського районного суду Сумської області Коваль О.О., розглянувши",
            "Сумський районний суд Сумської області",
        ),
    ],
)
def test_the_forum_is_read_from_the_caption(caption, forum):
    found = forum_of(caption)
    assert (found.court or found.name, found.origin) == (forum, "caption")


@pytest.mark.parametrize(
    "text",
    [
        "The United States District Court for the Southern District of New York ruled for the plaintiff in No. 24-1.",
        "## Supreme Court of Texas\n\nRoe v. Poe, No. 24-1, is the leading case.",
        "TO: Partner\nRE: Supreme Court of Texas, No. 24-1" + PARTIES,
        "I. THE DISTRICT COURT ERRED UNDER TEXAS LAW\nAppellant's first point",
        "ON APPEAL FROM THE\nUNITED STATES DISTRICT COURT\nDISTRICT OF MAINE" + PARTIES,
        "UNITED STATES DISTRICT COURT" + PARTIES,
        "IN THE CIRCUIT COURT OF THE FIRST CIRCUIT" + PARTIES,
        "IN THE HIGH COURT OF AUSTRALIA" + PARTIES,
        "У справі № 910/1/20 Верховний Суд зазначив, що строк не сплив.",
    ],
)
def test_a_court_that_is_only_mentioned_or_only_half_named_is_no_forum(text):
    assert forum_of(text) is None


def test_every_real_filing_with_a_caption_has_a_federal_forum(data):
    filings = sorted((data / "eval" / "filings").glob("*.txt"))
    forums = {path.name.partition("-")[0]: forum_of(path.read_text(encoding="utf-8")[:5000]) for path in filings}
    # That one's first pages are pictures.
    assert [name for name, forum in forums.items() if not (forum and forum.court)] == ["neskes"]
    assert (forums["cummings"].court, forums["peper"].court) == ("tnmb", "akd")
