"""Ask the Rada's open-data service for cards and editions."""

from datetime import date

from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.corpus.sources.rada.card import Card, Listed, act_on_card, listed_editions, read_card
from citeground.corpus.sources.rada.edition import Edition, parts_of, read_edition
from citeground.corpus.sources.rada.page import read_rada_html
from citeground.corpus.sources.rada.volume import DailyVolume
from citeground.documents.decoding import decode
from citeground.model.authority import Act
from citeground.model.errors import CorpusError, DocumentError, SourceError

TITLE = "Verkhovna Rada"

# It allows 60 requests a minute.
_SECONDS_BETWEEN_REQUESTS = 1.5


class Client:
    def __init__(self, volume: DailyVolume) -> None:
        self._volume = volume
        self.publisher = Publisher(
            TITLE,
            "RADA",
            quota=Quota(1, _SECONDS_BETWEEN_REQUESTS),
            headers={"User-Agent": "OpenData"},  # It sends any other agent to its site for readers.
            refusal="it refused the request, as it may do outside Europe or past its limits",
        )

    def act(self, number: str) -> tuple[Act, list[Listed]] | None:
        """The act and its editions, or None if the Rada has no such act."""
        today, parts = date.today(), parts_of(number)
        cards = [card for document in dict.fromkeys([number, *parts]) if (card := self._card(document))]
        if not cards:
            return None
        return act_on_card(cards[0], today), listed_editions(cards, today)

    def _card(self, document: str) -> Card | None:
        response = self.publisher.get(f"/laws/card/{document}.json")
        if response is None:
            return None
        self._volume.spend(len(response.content))
        try:
            return read_card(response.content, document)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise SourceError(f"{TITLE}: its card of {document} is not in the form expected") from error

    def edition(self, listed: Listed) -> Edition:
        wanted = listed.id
        self._volume.reserve(listed.size)
        response = self.publisher.get(f"/laws/show/{wanted}")
        if response is None:
            raise SourceError(f"{TITLE}: it has no text of {wanted}")
        self._volume.spend(len(response.content) - listed.size)
        try:
            edition = read_edition(read_rada_html(decode(response.content, str(wanted))))
        except (CorpusError, DocumentError) as error:
            raise SourceError(f"{TITLE}: its answer for {wanted} is not the act's whole text") from error
        # Asked for a day on which it has no edition, the Rada sends another without a word.
        if edition.id != wanted:
            raise SourceError(f"{TITLE}: asked for {wanted}, it sent {edition.id}")
        return edition
