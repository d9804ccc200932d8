"""Standard input, whose size is not known until it has been read."""

from ultenor_tui.core.errors import Malformed
from ultenor_tui.core.text import _


def within_limit(data: bytes, limit: int) -> bytes:
    """For a read that asked for more than the limit, so that input is refused and never cut short."""
    if len(data) > limit:
        raise Malformed(_("The input is too large: the limit is {megabytes} MB.", megabytes=limit // 10**6))
    return data
