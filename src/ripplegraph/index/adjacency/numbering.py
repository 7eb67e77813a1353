"""From numbers with gaps among them to positions in arrays that have none."""

from typing import NamedTuple, Self

import numpy as np

from ripplegraph.model.arrays import Array


class Numbering(NamedTuple):
    """Runs of consecutive numbers. Gaps are mostly few, so this is quicker to search than a list
    of the numbers, and free where there is no gap."""

    firsts: Array
    """The first number of each run. The first run begins at 0, and may be empty."""
    offsets: Array
    """The position at which each run begins, and then the count of all numbers."""

    @classmethod
    def of(cls, nums: Array) -> Self:
        """From distinct numbers in order."""
        after_gaps = (np.diff(nums, prepend=np.int32(-1)) > 1).nonzero()[0]
        return cls(
            np.concatenate(([0], nums[after_gaps]), dtype=np.int32),
            np.concatenate(([0], after_gaps, [len(nums)]), dtype=np.int32),
        )

    def positions(self, nums: Array) -> Array:
        """For numbers in any order. One that is absent gets a position beyond the last."""
        if len(self.firsts) == 1:
            return nums
        run = self.firsts.searchsorted(nums.astype(np.int32, copy=False), "right") - 1
        positions: Array = nums - self.firsts.take(run) + self.offsets.take(run)
        positions[positions >= self.offsets.take(run + 1)] = self.offsets[-1]
        return positions
