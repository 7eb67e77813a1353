"""The way between memories and the entities and facts that they speak of."""

import numpy as np
from pydantic import Field

from ripplegraph.model.arguments import Arguments, FactFilters, Name, Names, Paging
from ripplegraph.model.arrays import distinct
from ripplegraph.model.shapes import Entity, Fact, Memory, Shape
from ripplegraph.model.time import NEVER
from ripplegraph.operations.memories import memory_named
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.mentions import linked_or_mentioning, mentioned, titled
from ripplegraph.space.resolve import resolve
from ripplegraph.space.view import View
from ripplegraph.store import entities, memories, statements
from ripplegraph.store.memories import Link

_READ_FOR_MENTIONS = 200_000
"""Characters of each memory."""


class GetEpisodesForEntity(Arguments):
    node_id: Name = Field(description="The entity: its id, name or alias.")
    last_n: int = Field(10, ge=1, le=200, description="How many memories to return.")
    offset: int = Field(0, ge=0, le=2**31, description="How many to skip.")


class Episodes(Shape):
    memories: list[Memory]
    has_more: bool


@operation("read", "node_id")
def get_episodes_for_entity(space: Space, arguments: GetEpisodesForEntity) -> Episodes:
    """List the memories that are about an entity, state its facts or mention it, latest first."""
    with space.read() as session:
        entity = resolve(session.tx, arguments.node_id)
        last = arguments.offset + arguments.last_n
        found = linked_or_mentioning(session, entity, last + 1)
        rows = memories.by_num(
            session.tx, page := [num for _, num in found[arguments.offset : last]]
        )
    return Episodes(memories=[rows[num].to_memory() for num in page], has_more=len(found) > last)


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
    """Get the entities that some memories are about or mention, and the facts that they state."""
    with space.read() as session:
        tx, view = session.tx, View(session, arguments)
        named = [memory_named(tx, identifier) for identifier in arguments.episode_ids]
        sources = [row.num for row in named]
        texts = (titled(row.title, row.content[:_READ_FOR_MENTIONS]) for row in named)
        in_text = {entity.num for text in texts for entity in mentioned(tx, text)}
        links = memories.links(tx, sources).values()
        given = {entity for own in links for entity, kind in own.items() if kind < Link.TAG}
        linked = sorted(in_text | {row.num for row in entities.standing_for(tx, given).values()})
        nums = np.array(statements.stated_in(tx, sources), np.int32)
        rows = view.belief.known_rows(nums)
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
