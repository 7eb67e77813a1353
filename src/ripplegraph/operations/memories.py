"""Memories, and the way between them and the facts that they are evidence for."""

import numpy as np
from pydantic import Field

from ripplegraph.model.arguments import Arguments, FactFilters, Name, Names, Paging
from ripplegraph.model.arrays import distinct
from ripplegraph.model.errors import NotFoundError
from ripplegraph.model.shapes import Entity, Fact, Memory, Shape
from ripplegraph.model.time import NEVER
from ripplegraph.operations.facts import NEW_FACTS_HELP, AddedFacts, NewFacts, state_and_report
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.view import View
from ripplegraph.store import entities, memories, statements
from ripplegraph.store.memories import MemoryRow
from ripplegraph.store.transaction import Transaction
from ripplegraph.writing.claims import Evidence
from ripplegraph.writing.entities import Finder
from ripplegraph.writing.memories import NewMemory, link, store_memory


class Remember(NewMemory):
    about: Names | None = Field(None, description="The entities that it is about.")
    facts: NewFacts | None = Field(None, description=f"The facts that it states. {NEW_FACTS_HELP}")


class Remembered(AddedFacts):
    memory: Memory


@operation("add", "content")
def remember(space: Space, arguments: Remember) -> Remembered:
    """Store a text word for word, with the facts that it states. It becomes their evidence.

    A fact that replaces another, or whose relation is exclusive, starts at `occurred_at` unless
    it has a `valid_at`.
    """
    with space.write() as session:
        row, finder = store_memory(session.tx, arguments), Finder(session.tx)
        about, facts = [finder(name).num for name in arguments.about or ()], arguments.facts or []
        evidence = Evidence(row.num, row.occurred_at, row.context)
        added = state_and_report(session, facts, finder, evidence)
        named = [finder(name).num for fact in facts for name in (fact["source"], fact["target"])]
        link(session.tx, row, about, named)
        return Remembered(memory=row.to_memory(), **dict(added))


class GetEpisode(Arguments):
    id: Name = Field(description="The memory's id, as in a fact's `episodes`.")


@operation("read", "id")
def get_episode(space: Space, arguments: GetEpisode) -> Memory:
    """Get one memory, with its author and time. Use it to see why a fact is believed."""
    with space.read() as session:
        return _memory_named(session.tx, arguments.id).to_memory()


class GetEpisodesForEntity(Arguments):
    node_id: Name = Field(description="The entity: its id, name or alias.")
    last_n: int = Field(10, ge=1, le=200, description="How many memories to return.")
    offset: int = Field(0, ge=0, le=2**31, description="How many to skip.")


class Episodes(Shape):
    memories: list[Memory]
    has_more: bool


@operation("read", "node_id")
def get_episodes_for_entity(space: Space, arguments: GetEpisodesForEntity) -> Episodes:
    """List the memories that are about an entity or state its facts, the latest first."""
    with space.read() as session:
        entity, count = resolve(session.tx, arguments.node_id), arguments.last_n
        rows = memories.linked_to(session.tx, entity.num, count + 1, arguments.offset)
    return Episodes(memories=[row.to_memory() for row in rows[:count]], has_more=len(rows) > count)


class GetByEpisode(Paging, FactFilters):
    episode_ids: Names = Field(min_length=1, description="The ids of memories.")


class EpisodeGraph(Shape):
    nodes: list[Entity]
    nodes_total: int
    facts: list[Fact]
    facts_total: int
    notes: list[str]


@operation("read", "episode_ids")
def get_nodes_and_edges_by_episode(space: Space, arguments: GetByEpisode) -> EpisodeGraph:
    """Get the entities that some memories are linked to, and the facts that they state."""
    with space.read() as session:
        tx, view = session.tx, View(session, arguments)
        sources = [_memory_named(tx, identifier).num for identifier in arguments.episode_ids]
        linked = sorted({entity for source in sources for entity in memories.links(tx, source)})
        nums = np.array(statements.stated_in(tx, sources), np.int32)
        rows = view.belief.rows(nums[nums < view.belief.horizon])
        facts = distinct(rows.fact[view.selection.sees(rows)])
        if hidden := len(distinct(rows.fact[rows.until > NEVER])) - len(facts):
            view.notes.append(
                f"{hidden} more of their facts do not hold at this time or are filtered out. "
                "include_invalidated shows those that have ended."
            )
        nodes = entities.by_num(tx, linked[arguments.page])
        return EpisodeGraph(
            nodes=[nodes[num].to_entity() for num in sorted(nodes)],
            nodes_total=len(linked),
            facts=read_facts(view, facts[arguments.page]),
            facts_total=len(facts),
            notes=view.notes,
        )


def _memory_named(tx: Transaction, identifier: str) -> MemoryRow:
    if row := memories.by_id(tx, identifier):
        return row
    raise NotFoundError(
        f"No memory has the id {identifier!r}. Take one from a fact's `episodes`, or from "
        "get_episodes_for_entity."
    )
