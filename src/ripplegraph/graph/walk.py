"""What algorithms may ask of a graph. Entities are numbers, and filters are already applied."""

from collections.abc import Iterator
from typing import Protocol

from ripplegraph.model.arrays import Array


class Steps(Protocol):
    """The steps that lead away from some entities. Those of one entity come oldest first."""

    @property
    def neighbour(self) -> Array: ...

    @property
    def confidence(self) -> Array: ...

    @property
    def origins(self) -> Array:
        """The `origin` of every step."""

    def statements_at(self, steps: Array) -> Array:
        """The statements behind the steps at these positions."""

    def origin(self, steps: Array) -> Array:
        """For the steps at these positions, the position of their entity among those asked for."""


class Walk(Protocol):
    @property
    def size(self) -> int:
        """All entities are numbered below this."""

    @property
    def half_edges(self) -> int:
        """The sum of all bounds."""

    @property
    def is_certain(self) -> bool:
        """Whether every confidence is known to be 1."""

    def facts(self, entities: Array) -> Steps:
        """Like `steps`, but one for each fact, however often it was stated."""

    def reversed(self) -> "Walk": ...

    def steps(self, entities: Array, window: tuple[int, int] | None = None) -> Steps:
        """With a window, only the steps that stand there in each entity's unfiltered list."""

    def density(self, entities: Array, *, weighted: bool) -> Array:
        """How many facts touch each entity, or the sum of their confidences."""

    def bounds(self, entities: Array) -> Array:
        """The length of each entity's unfiltered list: cheap, and never below its density."""

    def by_falling_bound(self, first_batch: int) -> Iterator[tuple[Array, int]]:
        """All entities in growing batches, each with the highest bound among those to come."""
