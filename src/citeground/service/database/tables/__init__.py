"""The tables as they are now. A change here needs a revision under `migrations/`."""

from citeground.service.database.columns import metadata
from citeground.service.database.tables import access, audit, monitoring, review

__all__ = ["access", "audit", "metadata", "monitoring", "review"]
