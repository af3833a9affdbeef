"""Speak to CourtListener's REST API, within an account's limits."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from citeground import settings
from citeground.corpus.sources.outages import Clock
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.model.errors import SourceError

_CITATIONS_IN_A_MINUTE = 60


class Api(Publisher):
    """Look-ups and searches count against one allowance of requests, so they share one of these."""

    def __init__(self, token: str) -> None:
        super().__init__(
            "CourtListener",
            "COURTLISTENER",
            quota=Quota(settings.courtlistener_rate(), 60),
            headers={"Authorization": f"Token {token}"},
            refusal=f"it refused the token in {settings.TOKEN_VARIABLE}",
            wait_of=self._seconds_to_wait,
        )
        self._citations = Quota(_CITATIONS_IN_A_MINUTE, 60)

    def look_up(self, text: str, citations: int) -> Any:
        """A request of any size passes while fewer than 60 citations were sent in the minute before it."""
        self.wait_until(self._citations.free_at())
        answer = self._json(self.request("POST", "/api/rest/v4/citation-lookup/", data={"text": text}))
        self._citations.spend(Clock.now(), citations)
        return answer

    def search(self, **parameters: str) -> Any:
        return self._json(self.get("/api/rest/v4/search/", params=parameters))

    def opinions(self, cluster: int) -> Any:
        """The first page, which holds twenty."""
        return self._json(self.get("/api/rest/v4/opinions/", params={"cluster": str(cluster)}))

    def _json(self, response: httpx.Response | None) -> Any:
        if response is None:
            raise SourceError(f"{self.title}: there is no API at {self.url}")
        return response.json()

    def _seconds_to_wait(self, response: httpx.Response) -> float | None:
        """The throttle on citations gives a time in its body. The one on requests gives `Retry-After`."""
        try:
            body = response.json()
            if "blocked" in body.get("detail", ""):
                raise self._out_of_reach("it has blocked this account")
            until = datetime.fromisoformat(body.get("wait_until") or body["wait_util"])
            now = parsedate_to_datetime(response.headers["Date"]) if "Date" in response.headers else datetime.now(UTC)
        except (ValueError, LookupError, TypeError, AttributeError):
            return None
        until, now = (moment if moment.tzinfo else moment.replace(tzinfo=UTC) for moment in (until, now))
        return max((until - now).total_seconds(), 1)
