import gzip
import json
import lzma
import re
from datetime import date
from xml.etree import ElementTree

from citeground.corpus.layers import Corpus
from citeground.jurisdictions.uk.jurisdiction import JURISDICTION

TODAY = date(2026, 1, 15)


def scan(text):
    return JURISDICTION.scan(text, TODAY, Corpus([]))


def test_real_neutral_citations_are_read_and_never_accused(data):
    lines = (data / "uk/neutral_citations_sample.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for written in (json.loads(line)["citation"] for line in lines):
        [citation] = scan(written)
        assert citation.text == written
        assert written.startswith(JURISDICTION.label(citation))
        assert not list(JURISDICTION.impossibilities(citation, TODAY))


def test_every_bracketed_year_and_act_in_a_real_judgment_is_in_a_citation(data):
    tree = ElementTree.fromstring(gzip.decompress((data / "native/uk/ewhc-ch-2023-257.xml.gz").read_bytes()))
    text = "\n\n".join("".join(paragraph.itertext()) for paragraph in tree.findall(".//{*}p"))
    spans = [range(citation.start, citation.end) for citation in scan(text)]
    anchors = [found.start() for found in re.finditer(r"\[\d{4}\]|(?:Act|FA)\s\d{4}", text)]
    assert len(anchors) > 50
    assert [text[at : at + 30] for at in anchors if not any(at in span for span in spans)] == []


def test_american_and_ukrainian_documents_yield_only_the_one_english_case_they_cite(data):
    texts = json.loads(gzip.decompress((data / "eval/speed_corpus/docs.json.gz").read_bytes()))
    texts += [path.read_text(encoding="utf-8") for path in data.glob("eval/filings/*.txt")]
    with lzma.open(data / "ua/decisions.jsonl.xz", "rt", encoding="utf-8") as lines:
        texts += [json.loads(line)["text"] for line in lines]
    assert {citation.key for text in texts for citation in scan(text)} == {"uk:(1867) 10 Cox CC 547"}
