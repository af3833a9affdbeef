"""The thresholds and targets, and the TOML file that changes them."""

from dataclasses import dataclass, fields
from typing import Any

import httpx

from citeground.corpus.ages import STALE_AFTER
from citeground.documents.tables.toml_file import only, require_format, section, table_in
from citeground.model.errors import SettingsError

FORMAT_VERSION = 1
_LARGEST = 10_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Thresholds:
    """Every float is a share, from 0 to 1."""

    failures: float = 0.02
    verification_warning: float = 0.98
    verification_critical: float = 0.95
    refusals: float = 0.20
    unchecked: float = 0.40
    blocked: float = 0.60
    unchecked_rise: float = 0.10
    stale_days: int = STALE_AFTER.days
    window_days: int = 3
    least_citations: int = 50
    least_answers: int = 20
    webhook: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Targets:
    reports: float = 0.005
    accuracy: float = 0.95
    recall: float = 0.90
    spot_checks: int = 75


@dataclass(frozen=True, slots=True)
class Monitoring:
    alerts: Thresholds = Thresholds()
    targets: Targets = Targets()


def read_monitoring(source: str | None) -> Monitoring:
    if source is None:
        return Monitoring()
    own = table_in(source, "a file of monitoring settings")
    only(own, ("format", "alerts", "targets"), source, "setting")
    require_format(own, FORMAT_VERSION, source)
    alerts = Thresholds(**_entries(own, "alerts", Thresholds(), source))
    if alerts.verification_critical > alerts.verification_warning:
        raise SettingsError(f"{source}: verification-critical must not be above verification-warning")
    if alerts.webhook and not _is_web_address(alerts.webhook):
        raise SettingsError(f"{source}: the webhook must be a URL that starts with https:// or http://")
    return Monitoring(alerts, Targets(**_entries(own, "targets", Targets(), source)))


def _entries(own: dict[str, Any], name: str, defaults: Thresholds | Targets, source: str) -> dict[str, Any]:
    kinds = {field.name.replace("_", "-"): type(getattr(defaults, field.name)) for field in fields(defaults)}
    written = section(own, name, kinds, source)
    for key, value in written.items():
        if kinds[key] is float and not 0 <= value <= 1:
            raise SettingsError(f"{source}: {key} is a share from 0 to 1; write 0.02 for 2%")
        if kinds[key] is int and not 1 <= value <= _LARGEST:
            raise SettingsError(f"{source}: {key} must be from 1 to {_LARGEST:,}")
    return {key.replace("-", "_"): value for key, value in written.items()}


def _is_web_address(written: str) -> bool:
    try:
        url = httpx.URL(written)
    except httpx.InvalidURL:
        return False
    return url.scheme in ("http", "https") and bool(url.host)
