"""What all that call other services over HTTP share."""

from time import time
from urllib.parse import SplitResult, urlsplit

PASSING_TROUBLE = {408, 429, 500, 502, 503, 504}


def http_address(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url.strip())
        is_http = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return parts if is_http else None


def retry_after(header: str, *, otherwise: float) -> float:
    """The seconds that the header asks for, as a number or as a date."""
    from email.utils import parsedate_to_datetime

    if header.strip().replace(".", "", 1).isdecimal():
        return min(float(header), 2.0**31)
    try:
        return max(0.0, parsedate_to_datetime(header).timestamp() - time())
    except (ValueError, OverflowError):
        return otherwise
