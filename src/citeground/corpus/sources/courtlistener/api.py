"""Speak to CourtListener's REST API, within the limits for an account or for anonymous use."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from citeground import settings
from citeground.corpus.sources.outages import Clock
from citeground.corpus.sources.publisher import Publisher, Quota
from citeground.model.errors import SourceError

_CITATIONS_IN_A_MINUTE = 60
_ANONYMOUS_IN_A_MINUTE, _ANONYMOUS_IN_AN_HOUR, _ANONYMOUS_IN_A_DAY = 5, 50, 100


class Api(Publisher):
    """Look-ups and searches count against one allowance of requests, so they share one of these.

    With no token it can only search.
    """

    def __init__(self, token: str | None) -> None:
        self.is_anonymous = not token
        longer = Quota(_ANONYMOUS_IN_AN_HOUR, 60 * 60), Quota(_ANONYMOUS_IN_A_DAY, 24 * 60 * 60)
        refusal = "it refused the token in" if token else "it refused to search without an account's token in"
        super().__init__(
            "CourtListener",
            "COURTLISTENER",
            quota=Quota(settings.courtlistener_rate() if token else _ANONYMOUS_IN_A_MINUTE, 60),
            longer_quotas=() if token else longer,
            headers={"Authorization": f"Token {token}"} if token else {},
            refusal=f"{refusal} {settings.TOKEN_VARIABLE}",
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
        page = self._json(self.get("/api/rest/v4/search/", params=parameters))
        if not isinstance(page["results"], list) or (page.get("count") and not page["results"]):
            raise TypeError("a page lists the results that it counts")
        return page

    def opinions(self, cluster: int) -> Any:
        """The first page, which holds twenty."""
        return self._json(self.get("/api/rest/v4/opinions/", params={"cluster": str(cluster)}))

    def _json(self, response: httpx.Response | None) -> Any:
        if response is None:
            raise SourceError(f"{self.title}: there is no API at {self.url}")
        try:
            return response.json()
        except ValueError as error:
            # Otherwise each further question would wait its turn only to get the same error page.
            raise self._out_of_reach("its answer is not in the form expected") from error

    def _seconds_to_wait(self, response: httpx.Response) -> float | None:
        """The throttle on citations gives a time in its body. The one on requests gives `Retry-After`."""
        try:
            body = response.json()
            if "blocked" in body.get("detail", ""):
                raise self._out_of_reach(f"it has blocked this {'address' if self.is_anonymous else 'account'}")
            until = datetime.fromisoformat(body.get("wait_until") or body["wait_util"])
            now = parsedate_to_datetime(response.headers["Date"]) if "Date" in response.headers else datetime.now(UTC)
        except (ValueError, LookupError, TypeError, AttributeError):
            return None
        until, now = (moment if moment.tzinfo else moment.replace(tzinfo=UTC) for moment in (until, now))
        return max((until - now).total_seconds(), 1)
