"""What the text and HTML reports say of the user's own files, and of the authorities that are still missing."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from citeground.model.language import joined, local, phrase, plural, say
from citeground.model.report import DocumentReport
from citeground.reports import digest
from citeground.reports.pull_list import is_for_westlaw, missing
from citeground.reports.ranking import entries

_ONLY_IN_FILES = phrase(
    "No publisher's list at hand has these. An invented opinion can be printed too, so be sure that "
    "each file came from a court or a research service."
)
_NOT_USED = phrase("A file that matched nothing says nothing against any citation.")
_MISSING = phrase("That no file was given for an authority says nothing against it.")
_UNCONFIRMED = phrase(
    "A file was given for each of these, but it does not show the citation, and so cannot confirm it. "
    "Download a copy that does, or look the authority up."
)


class Listing(NamedTuple):
    heading: str
    advice: str
    lines: list[str]


def listings(report: DocumentReport) -> Iterator[Listing]:
    cited = [entry.citation for entry in entries(report)]
    if own := [f"{digest.title(each)}: {', '.join(each.files)}" for each in cited if each.is_only_in_files]:
        yield Listing(say("Known only from your files"), _ONLY_IN_FILES, own)
    unused = [each for each in report.files if each.note]
    if lines := [
        f"{each.source}{f' ({each.read_as})' * bool(each.read_as)}: {local(each.note).rstrip('. ')}." for each in unused
    ]:
        yield Listing(
            say("Files that were not used in full")
            if any(e.keys for e in unused)
            else say("Files that matched nothing"),
            _NOT_USED,
            lines,
        )
    wanted = missing(report)
    if given := [f"{digest.title(each)}: {', '.join(each.files)}" for each in wanted if each.files]:
        yield Listing(say("Not confirmed by your files"), _UNCONFIRMED, given)
    lacking = [digest.title(each) for each in wanted if not each.files]
    if lacking and any(not each.is_of_the_record for each in report.files):
        yield Listing(say("Authorities still missing"), _MISSING, lacking)


def offer(report: DocumentReport) -> str:
    """The last words of a report that leaves something to download."""
    if not (wanted := missing(report)):
        return ""
    given = sum(bool(each.files) for each in wanted)
    lacking = len(wanted) - given
    needs = [
        plural("{count} authority still needs a text", "{count} authorities still need a text", lacking),
        plural(
            "{count} authority needs a copy that shows its citation",
            "{count} authorities need a copy that shows the citation",
            given,
        ),
    ]
    need = joined(". ", compress(needs, (lacking, given)))
    if not is_for_westlaw(wanted):
        return say(
            "{need}. Add --format pull-list for a list of them, and then check again with --authorities and the "
            "folder of your downloads.",
            need=need,
        )
    return say(
        "{need}. Add --format pull-list for a list to paste into Westlaw or Lexis, and then check again "
        "with --authorities and the folder of your downloads.",
        need=need,
    )
