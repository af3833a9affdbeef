import gzip
import json
import lzma
import re
from datetime import date

from citeground.corpus.layers import Corpus
from citeground.jurisdictions.eu.jurisdiction import JURISDICTION

TODAY = date(2026, 1, 15)


def scan(text):
    return JURISDICTION.scan(text, TODAY, Corpus([]))


def read_rows(path):
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def test_act_numbers_in_real_acts_are_read_and_never_accused(data):
    numbers = missed = 0
    for act in read_rows(data / "eu/acts.jsonl.xz"):
        for text in (article["text"] for article in act["articles"]):
            citations = scan(text)
            assert not [c.text for c in citations if list(JURISDICTION.impossibilities(c, TODAY))]
            for number in re.finditer(r"\(E[UC]\)\s(?:No\s)?\d+/\d+|\d+/\d+/E[UC]", text):
                numbers += 1
                missed += not any(c.start <= number.start() < c.end for c in citations)
    assert numbers > 4000
    assert missed / numbers < 0.02


def test_nothing_is_found_in_american_or_ukrainian_documents(data):
    texts = json.loads(gzip.decompress((data / "eval/speed_corpus/docs.json.gz").read_bytes()))
    texts += [path.read_text(encoding="utf-8") for path in data.glob("eval/filings/*.txt")]
    texts += [row["text"] for row in read_rows(data / "ua/decisions.jsonl.xz")]
    assert [citation.text for text in texts for citation in scan(text)] == []
