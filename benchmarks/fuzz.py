"""Coverage-guided fuzzing of the grammars and checks: `python -m benchmarks.fuzz -max_total_time=600`.

Takes libFuzzer's options. Each input byte picks a piece of a citation or stands for itself, since random
bytes alone would hardly ever spell one.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["citeground"]):
    import citeground
    import citeground.jurisdictions.eu
    import citeground.jurisdictions.ua
    import citeground.jurisdictions.uk
    import citeground.jurisdictions.us
    from benchmarks.quotations import corpus_of

PIECES = (
    "Roe v. Wade, ", "In re Gault, ", " v. ", "410 U.S. 113", "93 S. Ct. 705", "12 F.3d 345", " F.5th ",
    "2019 WL 46394", " U.S. ", ", 115", " (1973)", " (9th Cir. 2008)", "Id. ", " at ", "supra", "§ ", "§§ ",
    "28 U.S.C. ", "17 C.F.R. ", "1331", "240.10b-5", "(a)(1)", "Fed. R. Civ. P. ", "Rule ", "No. 22-cv-1",
    "U.S. Const. ", "amend. ", "XIV", "Pub. L. 104-134", ", aff'd, ", "See ", " (quoting ", "Cal. Civ. Code ",
    "R.C. ", "section ", " of title 42", " and ", "___", "2017-Ohio-56", " (La. App. 4 Cir. 5/12/10)", "Roe ",
    "Inc.", "¶ ", "–", "“", "”", "’", "\xa0", "¹", "٣", "ст. ", "ст.ст. ", "статті ", "ч. 2 ", "пункт 3 ", "625",
    "111-1", " ЦК України", " КК ", " КУпАП", "Конституції", " цього Кодексу", "Закону України ",
    "«Про судовий збір»", "№ 796-XII", "(далі – Закон)", " і ", "у справі № 1/2/19", "Верховного Суду ",
    "від 01.02.2020 ", "УРСР", "[2019] UKSC 41", "Companies Act 2006", "s. 9 of the ", "Art. 17", " GDPR",
    "Regulation (EU) 2016/679", "Case C-131/12", "99999999999999999999",
    "Larkspur Holdings LLC v. Apex Widget Co., 612 F. Supp. 3d 901, 902", "The burden of proving timely notice ",
    "rests on the buyer", " . . . ", "[t]he ", " not ", " is binding here", " held that ", ":\n\n    ",
)  # fmt: skip
CORPUS = corpus_of("jsonl", Path(__file__).parent.parent / "examples/opinions.jsonl")
CHECKER = citeground.Checker(corpus=CORPUS.name)


def one_input(data: bytes) -> None:
    text = "".join(chr(byte) if byte < 128 else PIECES[(byte - 128) % len(PIECES)] for byte in data)
    report = CHECKER.check(text, forum="S.D.N.Y.")
    for citation in report.citations:
        assert citation.start < citation.end
        assert text[citation.start : citation.end] == citation.text
        assert citation.verdict != "verified" or citation.authority
    citeground.render(report)
    citeground.render(report, "html")


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
