"""The tag graph: tags, the memories that carry them, and which occur together."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import numpy as np
from pydantic import Field

from ripplegraph.graph.paths import shortest_path
from ripplegraph.graph.ripple import Ripple
from ripplegraph.model.arguments import Arguments, Name, Paging
from ripplegraph.model.arrays import Array, distinct, locate
from ripplegraph.model.errors import NotFoundError
from ripplegraph.model.names import CO_OCCURS, TAG_PREFIX, tag_id
from ripplegraph.model.shapes import Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.lookalikes import closest
from ripplegraph.space.session import Session
from ripplegraph.space.view import View
from ripplegraph.store import entities, memories, tags
from ripplegraph.writing.consolidation import tag_unasked, tag_untagged

_EDGES_PER_TAG = 20
_LISTED = 100


class Tag(Shape):
    id: str
    label: str
    description: str | None
    memory_ids: list[str]
    """The latest first. `weight` says how many there are."""
    weight: int


class TagEdge(Shape):
    source: str
    target: str
    relation: Literal["related"] = "related"
    weight: float


class TagGraph(Shape):
    nodes: list[Tag]
    nodes_total: int
    edges: list[TagEdge]
    edges_total: int
    notes: list[str]


class TagRead(Arguments):
    max_memory_ids: int = Field(
        20, ge=0, le=1_000_000, description="How many of each tag's memories to name."
    )


class ListTags(TagRead, Paging):
    query: Name | None = Field(None, description="Only tags that contain this text.")


class Tags(Shape):
    tags: list[Tag]
    total: int
    notes: list[str]


@operation("read")
def list_tags(space: Space, arguments: ListTags) -> Tags:
    """List tags, those with the most memories first."""
    with _reading(space, arguments) as graph:
        part = _bare(tag_id(arguments.query)) if arguments.query else ""
        nums, total = graph.leading(arguments.page.stop, part)
        return Tags(tags=graph.tags(nums[arguments.page]), total=total, notes=graph.notes)


class OneTag(TagRead):
    tag: Name = Field(description="Its label, in any case.")


@operation("read", "tag")
def get_tag(space: Space, arguments: OneTag) -> Tag:
    """Get one tag, with the ids of its latest memories. list_memories pages through them all."""
    with _reading(space, arguments) as graph:
        return graph.tags([graph.named(arguments.tag)])[0]


class TagNeighbors(OneTag):
    depth: int = Field(1, ge=1, le=5, description="How many steps to go.")
    limit: int = Field(100, ge=1, le=10_000, description="How many tags to return.")


@operation("read", "tag")
def get_tag_neighbors(space: Space, arguments: TagNeighbors) -> TagGraph:
    """Get a tag and those that occur with it, to a depth. The nearest and weightiest come first."""
    with _reading(space, arguments) as graph:
        ripple = Ripple(graph.walk, np.array([graph.named(arguments.tag)]), arguments.depth)
        ripple.spread_to(arguments.depth)
        reached = graph.by_weight(np.concatenate(ripple.rings).tolist())
        nums = sorted(reached, key=ripple.marks.item)
        return graph.among(nums, arguments.limit)


class FindTagPath(TagRead):
    source: Name = Field(description="The tag where it starts.")
    target: Name = Field(description="The tag where it ends.")


class TagPath(TagGraph):
    paths: list[list[str]]


@operation("read", "source", "target")
def find_tag_path(space: Space, arguments: FindTagPath) -> TagPath:
    """Find a shortest chain of tags that occur together. `paths` is empty if there is none."""
    with _reading(space, arguments) as graph:
        source, target = graph.named(arguments.source), graph.named(arguments.target)
        route = shortest_path(graph.walk, source, target, graph.walk.size).route
        nums = route.entities if route else []
        found = graph.among(nums, len(nums))
        return TagPath(**dict(found), paths=[[each.id for each in found.nodes]] if route else [])


class ExportTagGraph(TagRead):
    limit: int = Field(10_000, ge=1, le=1_000_000, description="How many tags to return.")
    max_memory_ids: int = Field(
        10_000, ge=0, le=1_000_000, description="How many of each tag's memories to name."
    )


class ExportedTags(TagGraph):
    version: Literal[1] = 1


@operation("read")
def export_tag_graph(space: Space, arguments: ExportTagGraph) -> ExportedTags:
    """Get the whole tag graph, the weightiest tags first."""
    with _reading(space, arguments) as graph:
        return ExportedTags(**dict(graph.among(graph.by_weight(), arguments.limit)))


class Consolidate(Arguments):
    limit: int = Field(1_000_000, ge=1, le=2**31, description="How many memories to deal with.")


class Consolidated(Shape):
    tagged: int
    tags: dict[str, list[str]]
    """By memory id, for the first hundred."""
    pending: int


@operation("add")
def consolidate(space: Space, arguments: Consolidate) -> Consolidated:
    """Give each untagged memory up to three tags, marked as automatic. It needs no model."""
    rows = [row for row in tag_untagged(space, arguments.limit) if row.tag_list]
    with space.read() as session:
        pending = memories.count_untagged(session.tx)
    listed = {row.id: row.tag_list for row in rows[:_LISTED]}
    return Consolidated(tagged=len(rows), tags=listed, pending=pending)


@contextmanager
def _reading(space: Space, arguments: TagRead) -> Iterator["_Graph"]:
    is_automatic = tag_unasked(space)
    with space.read() as session:
        graph = _Graph(session, arguments.max_memory_ids)
        if is_automatic and (pending := memories.count_untagged(session.tx)):
            graph.notes.append(f"{pending:,} memories have no tags yet. consolidate tags them all.")
        yield graph


class _Graph:
    def __init__(self, session: Session, max_memory_ids: int) -> None:
        self._view, self._tx, self._max_memory_ids = View(session), session.tx, max_memory_ids
        self.walk = self._view.walk([CO_OCCURS])
        self.notes: list[str] = []

    def by_weight(self, among: list[int] | None = None) -> list[int]:
        rows = sorted(tags.in_use(self._tx, among), key=lambda each: (-each[2], each[1]))
        return [num for num, _, _ in rows]

    def leading(self, count: int, part: str) -> tuple[list[int], int]:
        """At least the first `count` of the tags that contain this text, and how many do."""
        if part:
            nums = self.by_weight(tags.containing(self._tx, part))
            return nums, len(nums)
        return self.by_weight(tags.heaviest(self._tx, count)), tags.count_in_use(self._tx)

    def named(self, label: str) -> int:
        if row := entities.by_id(self._tx, tag_id(label)):
            tally = tags.tallies(self._tx, [pair := row.num << 32 | row.num]).get(pair)
            if tally is None or tally.memories:
                return row.num
        close = closest(_bare(tag_id(label)), [_bare(each) for _, each, _ in tags.in_use(self._tx)])
        remedy = f"Did you mean {' or '.join(close[:3])}?" if close else "list_tags shows them all."
        raise NotFoundError(f"No tag is called {label!r}. {remedy}")

    def tags(self, nums: list[int]) -> list[Tag]:
        rows, column = entities.by_num(self._tx, nums), np.array(nums, np.int64)
        tagged = memories.ids_tagged(self._tx, nums, self._max_memory_ids)
        return [
            Tag(
                id=_bare(rows[num].id),
                label=rows[num].label,
                description=rows[num].summary,
                memory_ids=tagged[num],
                weight=weight,
            )
            for num, weight in zip(
                nums, tags.shared(self._tx, column, column).tolist(), strict=True
            )
        ]

    def among(self, nums: list[int], limit: int) -> TagGraph:
        """The first of these tags, with the strongest edges between them."""
        facts = self._facts_among(np.array(sorted(nums[:limit]), np.intp))
        kept = facts[: _EDGES_PER_TAG * max(limit, _LISTED)]
        edges = [
            TagEdge(source=_bare(fact.source), target=_bare(fact.target), weight=fact.weight)
            for fact in read_facts(self._view, kept)
        ]
        if len(nums) > limit or len(facts) > len(kept):
            self.notes.append("Some tags or edges are left out. Raise `limit` for more.")
        return TagGraph(
            nodes=self.tags(nums[:limit]),
            nodes_total=len(nums),
            edges=edges,
            edges_total=len(facts),
            notes=self.notes,
        )

    def _facts_among(self, ordered: Array) -> Array:
        steps = self.walk.facts(ordered)
        rows = self._view.belief.rows(distinct(steps.fact[locate(ordered, steps.neighbour)[1]]))
        strongest: Array = rows.num[
            (-tags.shared(self._tx, rows.source, rows.target)).argsort(kind="stable")
        ]
        return strongest


def _bare(identifier: str) -> str:
    return identifier.removeprefix(TAG_PREFIX)
