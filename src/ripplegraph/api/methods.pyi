# Generated from the operation registry by `make generate`. Do not edit.
# ruff: noqa: E501

import datetime
from collections.abc import Sequence
from os import PathLike
from typing import Literal

import ripplegraph.model.shapes
import ripplegraph.operations.entities
import ripplegraph.operations.facts
import ripplegraph.operations.importing
import ripplegraph.operations.pebble
import ripplegraph.operations.status
import ripplegraph.writing.claims

class Methods:
    def add_entities(
        self, entities: Sequence[ripplegraph.operations.entities.NewEntity]
    ) -> ripplegraph.operations.entities.AddedEntities:
        """Create entities, or update known ones.

        An entity is known by its id or, if it has none, by its name. Fields that you leave out stay,
        aliases are added, and properties are merged; a null property is removed.
        """
    def get_entity_node(self, id: str) -> ripplegraph.model.shapes.Entity:
        """Get one entity by its id, name or alias."""
    def add_facts(
        self, facts: Sequence[ripplegraph.writing.claims.NewFact]
    ) -> ripplegraph.operations.facts.AddedFacts:
        """State facts. Entities that do not exist yet are created.

        An older fact ends only if `replaces` names it, or if the relation is exclusive (has_status,
        has_priority, reports_to, lives_in). The result lists what `ended`, and the `other_values` of
        the same source and relation that still hold. All of the facts are stored, or none.
        """
    def import_file(
        self,
        paths: Sequence[str | PathLike[str]],
        *,
        format: Literal["csv", "tsv", "turtle", "ntriples", "nquads"] | None = None,
        context: str | None = None,
        id_prefix: str | None = None,
        encoding: str | None = None,
    ) -> ripplegraph.operations.importing.Imported:
        """Import delimited triples (CSV, TSV), Turtle, N-Triples or N-Quads.

        Bad rows are reported by line and the good ones are kept. The counts are of what was new:
        importing a file again changes nothing, and an interrupted import stores nothing.
        """
    def pebble_search(
        self,
        start: str,
        *,
        hops: int = 2,
        min_hops: int | None = None,
        top_n: int = 10,
        density_metric: Literal["degree", "weighted"] = "degree",
        relation_types: Sequence[str] | None = None,
        direction: Literal["out", "in", "both"] = "both",
        include_path: bool = True,
        include_neighbors: bool = True,
        max_neighbors: int = 10,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.pebble.PebbleResult:
        """Find the most densely connected entities exactly `hops` away from a start.

        Use it to discover the hubs around a subject that are not its direct neighbours. Density is
        the number of facts that touch an entity, in either direction, under the same filters as the
        walk. The top is exact, and ties go to the id that sorts first.
        """
    def pebble_history(
        self, *, limit: int = 20, offset: int = 0
    ) -> ripplegraph.operations.pebble.PastSearches:
        """List past pebble searches and what they discovered, newest first."""
    def system_status(self) -> ripplegraph.operations.status.Status:
        """Count what the space holds, and say where it is stored.

        `facts` counts those that have ended too, but not the retracted.
        """

class AsyncMethods:
    async def add_entities(
        self, entities: Sequence[ripplegraph.operations.entities.NewEntity]
    ) -> ripplegraph.operations.entities.AddedEntities:
        """Create entities, or update known ones.

        An entity is known by its id or, if it has none, by its name. Fields that you leave out stay,
        aliases are added, and properties are merged; a null property is removed.
        """
    async def get_entity_node(self, id: str) -> ripplegraph.model.shapes.Entity:
        """Get one entity by its id, name or alias."""
    async def add_facts(
        self, facts: Sequence[ripplegraph.writing.claims.NewFact]
    ) -> ripplegraph.operations.facts.AddedFacts:
        """State facts. Entities that do not exist yet are created.

        An older fact ends only if `replaces` names it, or if the relation is exclusive (has_status,
        has_priority, reports_to, lives_in). The result lists what `ended`, and the `other_values` of
        the same source and relation that still hold. All of the facts are stored, or none.
        """
    async def import_file(
        self,
        paths: Sequence[str | PathLike[str]],
        *,
        format: Literal["csv", "tsv", "turtle", "ntriples", "nquads"] | None = None,
        context: str | None = None,
        id_prefix: str | None = None,
        encoding: str | None = None,
    ) -> ripplegraph.operations.importing.Imported:
        """Import delimited triples (CSV, TSV), Turtle, N-Triples or N-Quads.

        Bad rows are reported by line and the good ones are kept. The counts are of what was new:
        importing a file again changes nothing, and an interrupted import stores nothing.
        """
    async def pebble_search(
        self,
        start: str,
        *,
        hops: int = 2,
        min_hops: int | None = None,
        top_n: int = 10,
        density_metric: Literal["degree", "weighted"] = "degree",
        relation_types: Sequence[str] | None = None,
        direction: Literal["out", "in", "both"] = "both",
        include_path: bool = True,
        include_neighbors: bool = True,
        max_neighbors: int = 10,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.pebble.PebbleResult:
        """Find the most densely connected entities exactly `hops` away from a start.

        Use it to discover the hubs around a subject that are not its direct neighbours. Density is
        the number of facts that touch an entity, in either direction, under the same filters as the
        walk. The top is exact, and ties go to the id that sorts first.
        """
    async def pebble_history(
        self, *, limit: int = 20, offset: int = 0
    ) -> ripplegraph.operations.pebble.PastSearches:
        """List past pebble searches and what they discovered, newest first."""
    async def system_status(self) -> ripplegraph.operations.status.Status:
        """Count what the space holds, and say where it is stored.

        `facts` counts those that have ended too, but not the retracted.
        """
