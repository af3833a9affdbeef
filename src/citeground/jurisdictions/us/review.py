"""Which court can undo another's decision? Each answer is None where it is not known."""

from citeground.jurisdictions.us.courts import Level, court_by_id, highest_courts
from citeground.jurisdictions.us.reporters import editions, split_reporter_key


def reporter_court(key: str) -> str | None:
    """The court of a reporter that prints only one."""
    parts = split_reporter_key(key)
    edition = editions().get(parts[1]) if parts else None
    return edition.court if edition else None


def hears_appeals_from(upper: str | None, lower: str | None) -> bool | None:
    """Directly, or through other courts."""
    above, below = court_by_id(upper or ""), court_by_id(lower or "")
    if below and below.level is Level.SUPREME:
        return False
    if above and above.level is Level.SUPREME:
        return True
    if not above or not below:
        return None
    if above == below or (above.level is Level.DISTRICT and below.level is not Level.OTHER):
        return False
    if Level.OTHER in (above.level, below.level):
        return None
    if above.level is Level.CIRCUIT:
        return None if below.level is Level.DISTRICT else False
    if below.level is not Level.STATE or below.location != above.location:
        return False
    return True if above in highest_courts() else False if below in highest_courts() else None


def can_overrule(later: str | None, earlier: str | None) -> bool | None:
    """A trial judge's decision binds no other judge, and so none overrules it."""
    if not later or later != earlier:
        return hears_appeals_from(later, earlier)
    court = court_by_id(later)
    return not court or court.level is not Level.DISTRICT
