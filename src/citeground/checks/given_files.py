"""Say what came of each file that was given with a document."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from citeground.checks.context import Context
from citeground.model.keys import address
from citeground.model.language import phrase
from citeground.model.report import GivenFile

if TYPE_CHECKING:
    from citeground.corpus.supplied.files import Files
    from citeground.corpus.supplied.prints import Print

_NOT_CITED = phrase("the document does not cite it so, or its citation could mean another of these files")
_HEADLESS = phrase("it does not say which authority it is; name the file for the case, or as the document cites it")
_NAMELESS = phrase("the document does not cite it; name the file as the document does, such as “Ex. A” or “ECF 12”")


def account_for_files(files: "Files", context: Context) -> Iterator[GivenFile]:
    used: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for held in dict.fromkeys(mention.held for mention in context.mentions):
        for source in held.files:
            used[source.origin][held.full.key or ""] = None
    first = {each.digest: each for each in reversed(files.downloads)}
    for download in files.downloads:
        if not download.prints:
            yield GivenFile(source=download.source, note=download.trouble or _HEADLESS)
        for number, each in enumerate(download.prints):
            keys = tuple(used[first[download.digest].provenance(number).origin])
            unused = _NOT_CITED if each.head or each.provision else _HEADLESS
            note = download.trouble or ("" if keys else unused)
            yield GivenFile(source=download.source, read_as=_read_as(each), keys=keys, note=note)
    for paper in files.papers:
        keys = tuple(used[paper.source])
        note = paper.trouble or ("" if keys or paper.source in context.occasion.record.quoted else _NAMELESS)
        yield GivenFile(source=paper.source, is_of_the_record=True, keys=keys, note=note)


def _read_as(each: "Print") -> str | None:
    if not (head := each.head):
        return address(each.provision).removeprefix("? ") if each.provision else None
    number = address(head.addresses[0]) if head.addresses else f"No. {head.dockets[0]}"
    when = next(iter(head.days), head.year)
    return f"{head.names[0]}, {number}" + (f" ({when})" if when else "")
