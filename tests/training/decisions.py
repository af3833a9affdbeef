"""Invented decisions, in which the citations are real."""

import json
from random import Random

CASES = [
    "Hanna v. Plumer, 380 U. S. 460, 465 (1965)",
    "Gideon v. Wainwright, 372 U. S. 335 (1963)",
    "Miranda v. Arizona, 384 U. S. 436, 444-445 (1966)",
    "Katz v. United States, 389 U. S. 347 (1967)",
    "Erie R. Co. v. Tompkins, 304 U. S. 64, 78 (1938)",
]
ARTICLES = [
    "статті 625 ЦК України",
    "ч. 1 ст. 263 Цивільного процесуального кодексу України",
    "статтями 241, 246 КАС України",
    "ст. 185 КУпАП",
    "статтею 126-1 КК України",
    "статтею 526 Цивільного кодексу України",
]
_WORDS = {
    "us": "the ferry cargo was late and crew gave no warning of ice at pier so owner must pay for spoiled wool",
    "ua": "позивач вказує що відповідач не повернув позику вчасно тому суд дійшов висновку про стягнення боргу",
}


def decision(country, number):
    random, cited = Random(number), CASES if country == "us" else ARTICLES
    sentences = (
        f"{' '.join(random.choices(_WORDS[country].split(), k=50))}{'. See' * (country == 'us')} {each}."
        for each in cited
    )
    return {"text": "\n".join(sentences), "date": "1975-03-04" if country == "us" else "2021-03-04"}


def as_lines(rows):
    return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows)


def rows_in(folder, *splits):
    files = (folder / f"{name}.jsonl" for name in splits or ("train", "validation", "test"))
    return [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]


DECISIONS = as_lines(decision(country, number) for country in ("us", "ua") for number in range(10))
