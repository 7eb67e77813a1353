"""The findings of past searches. History has only their numbers, and the rest is in the graph."""

import json
import logging
from collections.abc import Sequence

from ripplegraph.model.errors import StoreError
from ripplegraph.model.names import FINDING_PREFIX
from ripplegraph.research.shapes import KeptFinding
from ripplegraph.space.handle import Space
from ripplegraph.store import history, memories
from ripplegraph.store.transaction import Transaction

_log = logging.getLogger(__name__)


def note_findings(space: Space, number: int, search_id: str, nums: Sequence[int]) -> None:
    try:
        if nums:
            history.add_findings(space.workspace.database, number, search_id, list(nums))
    except StoreError as error:
        _log.warning("The findings were stored, but not added to the history: %s", error)


def kept_findings(tx: Transaction, nums: list[int]) -> list[KeptFinding]:
    """Those that have not been deleted or forgotten since."""
    rows = memories.by_num(tx, nums) if nums else {}
    return [
        KeptFinding(
            memory=row.id,
            about=row.subjects,
            title=row.title,
            url=str(json.loads(row.metadata or "{}").get("url", "")),
        )
        for num in nums
        if (row := rows.get(num)) and row.id.startswith(FINDING_PREFIX)
    ]
