"""Worker threads for a server. Reads have their own, so writers that queue hold none of them up."""

from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from ripplegraph.operations import OPERATIONS

_READERS, _WRITERS = 32, 8
_Result = TypeVar("_Result")


class Lanes:
    def __init__(self) -> None:
        self._reads, self._writes = CapacityLimiter(_READERS), CapacityLimiter(_WRITERS)

    async def run(self, operation: str, job: Callable[[], _Result]) -> _Result:
        writes = operation in OPERATIONS and OPERATIONS[operation].effect != "read"
        return await to_thread.run_sync(job, limiter=self._writes if writes else self._reads)
