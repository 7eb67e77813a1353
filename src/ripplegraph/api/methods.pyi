# Generated from the operation registry by `make generate`. Do not edit.
# ruff: noqa: E501

import datetime
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal

import ripplegraph.model.shapes
import ripplegraph.operations.changes
import ripplegraph.operations.check
import ripplegraph.operations.conflicts
import ripplegraph.operations.duplicates
import ripplegraph.operations.edges
import ripplegraph.operations.endings
import ripplegraph.operations.enriching
import ripplegraph.operations.entities
import ripplegraph.operations.episodes
import ripplegraph.operations.exporting
import ripplegraph.operations.facts
import ripplegraph.operations.findings
import ripplegraph.operations.forgetting
import ripplegraph.operations.graph_search
import ripplegraph.operations.importing
import ripplegraph.operations.inferring
import ripplegraph.operations.memories
import ripplegraph.operations.merging
import ripplegraph.operations.paths
import ripplegraph.operations.pebble
import ripplegraph.operations.pebble_history
import ripplegraph.operations.relations
import ripplegraph.operations.statistics
import ripplegraph.operations.status
import ripplegraph.operations.subgraph
import ripplegraph.operations.tags
import ripplegraph.operations.text_search
import ripplegraph.operations.trace
import ripplegraph.operations.upkeep
import ripplegraph.search.recall.answer
import ripplegraph.writing.claims
import ripplegraph.writing.entities
import ripplegraph.writing.memories
from ripplegraph.model.arrays import Array

class Methods:
    def remember(
        self,
        content: str,
        *,
        id: str | None = None,
        facts: Sequence[ripplegraph.writing.claims.NewFact] | None = None,
        about: Sequence[str] | None = None,
        title: str | None = None,
        author: str | None = None,
        thread: str | None = None,
        occurred_at: str | datetime.datetime | datetime.date | int | None = None,
        tags: Sequence[str] | None = None,
        importance: float | None = None,
        metadata: dict[str, Any] | None = None,
        context: str | None = None,
    ) -> ripplegraph.operations.memories.Remembered:
        """Store a text word for word, with the facts that it states. It becomes their evidence.

        A fact that replaces another, or whose relation is exclusive, starts at `occurred_at` unless
        it has a `valid_at`.
        """
    def add_memories(
        self, memories: Sequence[ripplegraph.writing.memories.NewMemory]
    ) -> ripplegraph.operations.memories.AddedMemories:
        """Store many memories in order: all of them, or none. A known id updates its memory."""
    def get_episode(self, id: str, *, start: int = 0) -> ripplegraph.model.shapes.Memory:
        """Get one memory, with its author and time. Use it to see why a fact is believed."""
    def list_memories(
        self,
        *,
        oldest_first: bool = False,
        tags: Sequence[str] | None = None,
        thread: str | None = None,
        after: str | datetime.datetime | datetime.date | int | None = None,
        before: str | datetime.datetime | datetime.date | int | None = None,
        limit: int = 20,
        offset: int = 0,
    ) -> ripplegraph.operations.memories.Memories:
        """List memories, the latest first."""
    def update_memory(
        self,
        id: str,
        *,
        content: str | None = None,
        clear: Sequence[
            Literal["about", "title", "author", "thread", "occurred_at", "tags", "metadata"]
        ]
        | None = None,
        about: Sequence[str] | None = None,
        title: str | None = None,
        author: str | None = None,
        thread: str | None = None,
        occurred_at: str | datetime.datetime | datetime.date | int | None = None,
        tags: Sequence[str] | None = None,
        importance: float | None = None,
        metadata: dict[str, Any] | None = None,
        context: str | None = None,
    ) -> ripplegraph.model.shapes.Memory:
        """Change the given fields of a memory. The facts that it stated stay as they are."""
    def delete_memory(self, id: str) -> ripplegraph.operations.memories.DeletedMemory:
        """Delete a memory. The facts that rest on it alone are retracted, as by retract_fact."""
    def recall(
        self,
        query: str,
        *,
        top_k: int = 10,
        asked_at: str | datetime.datetime | datetime.date | int | None = None,
        rerank: bool = False,
        expand: bool = True,
        max_tokens: int | None = None,
        fusion: Literal["signals", "rrf"] = "signals",
        tags: Sequence[str] | None = None,
        thread: str | None = None,
        after: str | datetime.datetime | datetime.date | int | None = None,
        before: str | datetime.datetime | datetime.date | int | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.search.recall.answer.Recalled:
        """Recall memories and facts from plain words. Start here.

        `results` match the query, `related` are tied to them by tags and entities, and `facts` hold
        now and bear on it. If `matches_well` is false, the answer is probably not stored.
        """
    def get_episodes_for_entity(
        self, node_id: str, *, last_n: int = 10, offset: int = 0
    ) -> ripplegraph.operations.episodes.Episodes:
        """List the memories that are about an entity, state its facts or mention it, latest first."""
    def get_nodes_and_edges_by_episode(
        self,
        episode_ids: Sequence[str],
        *,
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.episodes.EpisodeGraph:
        """Get the entities that some memories are about or mention, and the facts that they state."""
    def list_tags(
        self,
        *,
        query: str | None = None,
        max_memory_ids: int = 20,
        limit: int = 20,
        offset: int = 0,
    ) -> ripplegraph.operations.tags.Tags:
        """List tags, those with the most memories first."""
    def get_tag(self, tag: str, *, max_memory_ids: int = 20) -> ripplegraph.operations.tags.Tag:
        """Get one tag, with the ids of its latest memories. list_memories pages through them all."""
    def get_tag_neighbors(
        self, tag: str, *, depth: int = 1, limit: int = 100, max_memory_ids: int = 20
    ) -> ripplegraph.operations.tags.TagGraph:
        """Get a tag and those that occur with it, to a depth. The nearest and weightiest come first."""
    def find_tag_path(
        self, source: str, target: str, *, max_memory_ids: int = 20
    ) -> ripplegraph.operations.tags.TagPath:
        """Find a shortest chain of tags that occur together. `paths` is empty if there is none."""
    def export_tag_graph(
        self, *, limit: int = 10000, max_memory_ids: int = 10000
    ) -> ripplegraph.operations.tags.ExportedTags:
        """Get the whole tag graph, the weightiest tags first."""
    def consolidate(self, *, limit: int = 1000000) -> ripplegraph.operations.tags.Consolidated:
        """Give each untagged memory up to three tags, marked as automatic. It needs no model."""
    def add_facts(
        self, facts: Sequence[ripplegraph.writing.claims.NewFact]
    ) -> ripplegraph.operations.facts.AddedFacts:
        """State facts. Entities that do not exist yet are created.

        An older fact ends only if `replaces` names it, or if the relation is exclusive (has_status,
        has_priority, reports_to, lives_in). The result lists what `ended`, and the `other_values` of
        the same source and relation that still hold. All of the facts are stored, or none.
        """
    def create_relation(
        self,
        from_entity: str,
        to_entity: str,
        relation_type: str,
        *,
        confidence: float | Literal["low", "medium", "high"] = "medium",
        properties: dict[str, Any] | None = None,
    ) -> ripplegraph.operations.facts.CreatedRelation:
        """State one fact, with a confidence. add_facts states many, with dates."""
    def add_entities(
        self,
        entities: Sequence[ripplegraph.writing.entities.NewEntity],
        *,
        embedding_model: str | None = None,
    ) -> ripplegraph.operations.entities.AddedEntities:
        """Create entities, or update known ones.

        An entity is known by its id or, if it has none, by its name. Fields that you leave out stay,
        aliases are added, and properties are merged; a null property is removed.
        """
    def get_entity_node(self, id: str) -> ripplegraph.model.shapes.Entity:
        """Get one entity by its id, name or alias."""
    def end_fact(
        self, id: str, *, invalid_at: str | datetime.datetime | datetime.date | int | None = None
    ) -> ripplegraph.operations.endings.EndedFact:
        """Say that a fact stopped being true. It stays in history, and still holds as of earlier times.

        For a fact that never was true, use retract_fact.
        """
    def retract_fact(self, id: str) -> ripplegraph.operations.endings.RetractedFact:
        """Say that a fact never was true. What it had ended reopens.

        It is then seen only by `known_at` an earlier time, and in `changes`.
        """
    def define_relation(
        self,
        name: str,
        *,
        parent: str | None = None,
        inverse: str | None = None,
        exclusive: bool | None = None,
        transitive: bool | None = None,
        symmetric: bool | None = None,
        dry_run: bool = False,
    ) -> ripplegraph.operations.relations.DefinedRelation:
        """Define a relation, or change a definition. What you leave out stays as it is.

        It applies to the facts already stored, and reports those that it ended, reopened or left
        in conflict.
        """
    def import_file(
        self,
        paths: Sequence[str | PathLike[str]],
        *,
        format: Literal[
            "ripplegraph",
            "csv",
            "tsv",
            "graphml",
            "node-link",
            "turtle",
            "ntriples",
            "nquads",
            "trig",
            "rdf-xml",
            "mcp-memory",
            "tag-graph",
            "jsonl",
            "mem0",
            "graphiti",
            "markdown",
            "neo4j-json",
            "cytoscape",
        ]
        | None = None,
        context: str | None = None,
        id_prefix: str | None = None,
        dry_run: bool = False,
        encoding: str | None = None,
        base_iri: str | None = None,
        date_order: Literal["day-first", "month-first"] | None = None,
        decimal_mark: Literal["point", "comma"] | None = None,
        relation: str = "related_to",
        columns: Sequence[str] | None = None,
    ) -> ripplegraph.operations.importing.Imported:
        """Import CSV, GraphML, RDF, JSON graphs, other memories' files, Markdown or an export.

        Bad records are reported by line and the good ones are kept. The counts are of what was new:
        importing a file again changes nothing, and an interrupted import stores nothing.
        """
    def export_file(
        self,
        path: str | PathLike[str],
        *,
        format: Literal[
            "ripplegraph",
            "csv",
            "tsv",
            "csv-nodes",
            "graphml",
            "node-link",
            "turtle",
            "ntriples",
            "nquads",
            "tag-graph",
        ]
        | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.exporting.Exported:
        """Export to a file: everything as .jsonl, or the graph as CSV, GraphML, RDF or JSON.

        Without filters, a .jsonl file has the whole space, history too. The other formats have the
        entities and the facts that hold.
        """
    def forget(
        self,
        *,
        memory: str | None = None,
        entity: str | None = None,
        context: str | None = None,
        thread: str | None = None,
        fact: str | None = None,
        dry_run: bool = False,
    ) -> ripplegraph.operations.forgetting.Receipt:
        """Erase a memory, entity, context, thread or fact for good, from history too.

        What came from it goes with it. A fact that another statement supports is kept, and what a
        forgotten fact had ended reopens. It cannot be undone, so look first with `dry_run`.
        """
    def drop_space(
        self, name: str, *, dry_run: bool = False
    ) -> ripplegraph.operations.forgetting.DroppedSpace:
        """Erase the whole space for good, with its history, vectors and indexes."""
    def extract_pattern_relationships(
        self,
        entity_name: str | None = None,
        *,
        min_confidence: float | Literal["low", "medium", "high"] = "medium",
        dry_run: bool = False,
        limit: int = 100,
    ) -> ripplegraph.operations.inferring.Extracted:
        """Read facts such as "A uses B" from memories and observations. The sentence is the evidence.

        "No longer uses" ends nothing: it is listed in `endings`, for end_fact.
        """
    def discover_relationships(
        self,
        *,
        threshold: float = 0.75,
        neighbours: int = 5,
        type_pairs: Sequence[ripplegraph.operations.inferring.TypePair] | None = None,
        embedding_model: str | None = None,
        dry_run: bool = False,
        limit: int = 100,
    ) -> ripplegraph.operations.inferring.Discovered:
        """Link entities that are alike in meaning, and not linked yet.

        Walks skip these facts unless `methods` or a relation filter asks for them.
        """
    def discover_transitive_relationships(
        self,
        *,
        max_depth: int = 3,
        min_confidence: float | Literal["low", "medium", "high"] = "medium",
        similarity_threshold: float = 0.75,
        relations: Sequence[str] | None = None,
        max_facts: int = 100000,
        dry_run: bool = False,
        limit: int = 100,
    ) -> ripplegraph.operations.inferring.Discovered:
        """Store what chains imply: if A depends on B and B on C, then A depends on C.

        Each fact cites its `premises` in its properties, and holds only while they do. To follow
        chains without storing anything, use trace.
        """
    def enrich(
        self,
        *,
        extract_patterns: bool | None = None,
        discover: bool | None = None,
        transitive: bool | None = None,
        threshold: float = 0.75,
        max_depth: int = 3,
        dry_run: bool = False,
        limit: int = 100,
    ) -> ripplegraph.operations.enriching.Enriched:
        """Run the discoveries that you name, or else all three. Running it again adds nothing.

        In a dry run, each sees the graph without what the others would add.
        """
    def withdraw_inferred(
        self,
        methods: Sequence[Literal["pattern", "semantic", "transitive"]],
        *,
        dry_run: bool = False,
    ) -> ripplegraph.operations.enriching.Withdrawn:
        """Retract all facts that were inferred in these ways. They can be discovered again.

        One that you retract by retract_fact stays retracted.
        """
    def find_duplicates(
        self,
        entity: str | None = None,
        *,
        entity_type: str | None = None,
        threshold: float = 0.5,
        limit: int = 50,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.duplicates.Duplicates:
        """Propose pairs of entities that may be one thing, best first, with reasons. It merges nothing.

        Names, aliases, types, properties, summaries and neighbours all count. `keep` is the one with
        more facts. Read the reasons before merging: a score near 0.5 is a guess.
        """
    def merge_entities(
        self, keep: str, merge: Sequence[str], *, dry_run: bool = False
    ) -> ripplegraph.operations.merging.Merged:
        """Make entities one. All their ids and names then lead to `keep`, which has all their facts.

        It reports the facts that this ended or put in conflict. unmerge_entities undoes it exactly.
        """
    def unmerge_entities(self, merge_id: str) -> ripplegraph.operations.merging.Unmerged:
        """Undo a merge. Each entity gets back its fields, and what was written under its id or name."""
    def list_merges(
        self, *, limit: int = 20, offset: int = 0
    ) -> ripplegraph.operations.merging.Merges:
        """List the merges in force, the latest first. unmerge_entities undoes one."""
    def list_conflicts(
        self,
        *,
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.conflicts.Conflicts:
        """List the entities that have several values of an exclusive relation at once."""
    def relationship_stats(
        self,
        *,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.statistics.Statistics:
        """Count the facts that hold by relation, confidence and method, and how connected they are.

        Inferred facts count too, unless `methods` says otherwise. An isolated entity is a component.
        """
    def search_memory_nodes(
        self,
        query: str,
        *,
        max_nodes: int = 10,
        entity: str | None = None,
        offset: int = 0,
        center_node_id: str | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.text_search.Nodes:
        """Find entities by words and by meaning. Start here when you do not know an exact name."""
    def search_memory_facts(
        self,
        query: str,
        *,
        max_facts: int = 10,
        edge_type: Sequence[str] | None = None,
        created_after: str | datetime.datetime | datetime.date | int | None = None,
        created_before: str | datetime.datetime | datetime.date | int | None = None,
        offset: int = 0,
        center_node_id: str | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.text_search.Facts:
        """Find facts by words and by meaning: by their entities, their relation and their text.

        Give `center_node_id` to ask about one entity's surroundings.
        """
    def graph_search(
        self,
        mode: Literal["vector", "graph", "hybrid", "pagerank", "multihop", "filtered", "traverse"],
        query: str | None = None,
        *,
        query_embedding: Sequence[float] | Array | None = None,
        embedding_model: str | None = None,
        seed_entity_ids: Sequence[str] | None = None,
        entity_type: str | None = None,
        property_filters: dict[str, Any] | None = None,
        relation_types: Sequence[str] | None = None,
        pattern: Sequence[str] | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        max_results: int = 10,
        max_depth: int = 2,
        include_seeds: bool = False,
        vector_threshold: float = 0,
        vector_weight: float = 0.6,
        graph_weight: float = 0.4,
        expand_results: bool = True,
        enable_reranking: bool = False,
        rerank_strategy: Literal[
            "text", "semantic", "structural", "hybrid", "cross_encoder"
        ] = "text",
        use_cache: bool = True,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.graph_search.Results:
        """Search entities by meaning, by structure, or both.

        vector: nearest to `query`. hybrid: that, and what is near the seeds or the best hits.
        graph: what surrounds the seeds. pagerank: what matters most from them. multihop: all within
        `max_depth`. traverse: ends of paths over `relation_types`, or along a `pattern`.
        filtered: by type and properties alone. Filters hold in every mode, and apply before the cut.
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
        cluster: bool = False,
        max_neighbors: int = 10,
        enable_web_search: bool = True,
        web_search_limit: int = 3,
        live_research: bool = False,
        auto_import_triples: bool = False,
        in_history: bool = True,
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
    ) -> ripplegraph.operations.pebble_history.PastSearches:
        """List past pebble searches and what they discovered, newest first."""
    def record_discoveries(
        self,
        findings: Sequence[ripplegraph.operations.findings.NewFinding],
        *,
        search_id: str | None = None,
    ) -> ripplegraph.operations.findings.RecordedDiscoveries:
        """Keep what you found on the web about entities, as memories and facts of the context `web`.

        The facts have reduced confidence and never end a stated one. A finding that shares no more
        than a name with its entity is left out, unless you have checked it and set `confirmed`.
        """
    def trace(
        self,
        start: str,
        *,
        edge_types: Sequence[str] | None = None,
        direction: Literal["out", "in"] = "out",
        max_depth: int = 10,
        limit: int = 50,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.trace.Traced:
        """Follow relations in one direction: what X blocks, what depends on Y, all the way down.

        Returns each entity reached with its least depth, the facts among them, and the cycles among
        them. The first facts lead to the `nodes`, one each and in the same order.
        """
    def find_path(
        self,
        source_id: str,
        target_id: str,
        *,
        max_depth: int = 5,
        edge_types: Sequence[str] | None = None,
        direction: Literal["out", "in", "both"] = "both",
        avoid_hubs: bool = False,
        hub_degree: int | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.paths.Path:
        """Find a shortest path between two entities.

        To ask whether A leads to B, give `edge_types` and direction out. Without them nearly anything
        is connected, often through a shared status or person: `via_hubs` then names it, and
        `avoid_hubs` looks for another way.
        """
    def check_fact(
        self,
        source: str,
        relation: str,
        target: str | None = None,
        *,
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.check.Checked:
        """Say whether a fact holds: current, ended, scheduled, conflict or unknown.

        `facts` are those behind the status, and `replaced_by` what took over from an ended one.
        `history` runs oldest first, and has the other values too if the relation is exclusive.
        """
    def changes(
        self,
        since: str | datetime.datetime | datetime.date | int,
        *,
        until: str | datetime.datetime | datetime.date | int | None = None,
        entity: str | None = None,
        edge_types: Sequence[str] | None = None,
        clock: Literal["world", "record"] = "world",
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.changes.Changed:
        """List the facts that started, ended or were retracted in a period, the latest first.

        Undated facts start only on the `record` clock. A retraction has no time in the world, so on
        either clock it counts when it was recorded.
        """
    def get_node_edges(
        self,
        node_id: str,
        *,
        edge_type: Sequence[str] | None = None,
        direction: Literal["out", "in", "both"] = "both",
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.edges.NodeEdges:
        """List an entity's facts, the latest recorded first, with the total and counts by relation.

        Each fact reads from its true source to its true target, whichever end you asked about. On a
        hub, look at `counts` and narrow by `edge_type` rather than paging.
        """
    def get_edges_between_nodes(
        self,
        source_id: str,
        target_id: str,
        *,
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.edges.FactPage:
        """List the facts that lead from one entity to another. Swap the two for the other direction."""
    def get_entity_edge(
        self,
        id: str,
        *,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.model.shapes.Fact:
        """Get one fact by its id, even if it has ended or was retracted. `current` says if it holds."""
    def get_subgraph(
        self,
        *,
        around: Sequence[str] | None = None,
        neighbors: int = 12,
        include: Sequence[str] | None = None,
        densest: int | None = None,
        relation_types: Sequence[str] | None = None,
        max_relations: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.subgraph.Subgraph:
        """Get some entities and the facts between them, to draw: the densest, or those around some.

        Where the facts would make a hairball, each entity keeps its most telling ones.
        """
    def complete_name(
        self, start: str, *, limit: int = 8
    ) -> ripplegraph.operations.subgraph.Completions:
        """List the entities whose names begin so, the densest first, or else those spelt like it."""
    def system_status(self) -> ripplegraph.operations.status.Status:
        """Count what the space holds, and say where it is stored.

        `facts` counts those that have ended too, but not the retracted. `pending_embeddings` are
        made when a search first needs them.
        """
    def list_spaces(
        self, *, limit: int = 100, offset: int = 0
    ) -> ripplegraph.operations.upkeep.Spaces:
        """List the spaces of the workspace by name, with what each holds.

        `statements` counts every claim that is stored, the ended and the retracted too.
        """
    def backup(self, path: str | PathLike[str]) -> ripplegraph.operations.upkeep.BackedUp:
        """Write the whole workspace, with all spaces and tokens, to one file.

        Other programs may go on writing. The file has one moment's state, and only you can read it.
        """
    def restore(
        self, path: str | PathLike[str], *, replace: bool = False, dry_run: bool = False
    ) -> ripplegraph.operations.upkeep.Restored:
        """Replace the whole workspace by a backup, once that is found to be sound.

        Programs that have the workspace open see the restored data at their next call. Revoked tokens
        stay revoked, and the search history is cleared. `lost_spaces` are those that the backup lacks,
        and `replaced_spaces` go back to their state in it. The first 1,000 of each are named.
        """
    def doctor(self, *, dry_run: bool = False) -> ripplegraph.operations.upkeep.Diagnosis:
        """Check the database and the indexes of every space, and rebuild what is derived.

        What users stored is never changed. `is_healthy` says that there is data and no problem
        remains. `leftover_files` are index files that nothing uses; they are deleted, and are no
        problem.
        """

class AsyncMethods:
    async def remember(
        self,
        content: str,
        *,
        id: str | None = None,
        facts: Sequence[ripplegraph.writing.claims.NewFact] | None = None,
        about: Sequence[str] | None = None,
        title: str | None = None,
        author: str | None = None,
        thread: str | None = None,
        occurred_at: str | datetime.datetime | datetime.date | int | None = None,
        tags: Sequence[str] | None = None,
        importance: float | None = None,
        metadata: dict[str, Any] | None = None,
        context: str | None = None,
    ) -> ripplegraph.operations.memories.Remembered:
        """Store a text word for word, with the facts that it states. It becomes their evidence.

        A fact that replaces another, or whose relation is exclusive, starts at `occurred_at` unless
        it has a `valid_at`.
        """
    async def add_memories(
        self, memories: Sequence[ripplegraph.writing.memories.NewMemory]
    ) -> ripplegraph.operations.memories.AddedMemories:
        """Store many memories in order: all of them, or none. A known id updates its memory."""
    async def get_episode(self, id: str, *, start: int = 0) -> ripplegraph.model.shapes.Memory:
        """Get one memory, with its author and time. Use it to see why a fact is believed."""
    async def list_memories(
        self,
        *,
        oldest_first: bool = False,
        tags: Sequence[str] | None = None,
        thread: str | None = None,
        after: str | datetime.datetime | datetime.date | int | None = None,
        before: str | datetime.datetime | datetime.date | int | None = None,
        limit: int = 20,
        offset: int = 0,
    ) -> ripplegraph.operations.memories.Memories:
        """List memories, the latest first."""
    async def update_memory(
        self,
        id: str,
        *,
        content: str | None = None,
        clear: Sequence[
            Literal["about", "title", "author", "thread", "occurred_at", "tags", "metadata"]
        ]
        | None = None,
        about: Sequence[str] | None = None,
        title: str | None = None,
        author: str | None = None,
        thread: str | None = None,
        occurred_at: str | datetime.datetime | datetime.date | int | None = None,
        tags: Sequence[str] | None = None,
        importance: float | None = None,
        metadata: dict[str, Any] | None = None,
        context: str | None = None,
    ) -> ripplegraph.model.shapes.Memory:
        """Change the given fields of a memory. The facts that it stated stay as they are."""
    async def delete_memory(self, id: str) -> ripplegraph.operations.memories.DeletedMemory:
        """Delete a memory. The facts that rest on it alone are retracted, as by retract_fact."""
    async def recall(
        self,
        query: str,
        *,
        top_k: int = 10,
        asked_at: str | datetime.datetime | datetime.date | int | None = None,
        rerank: bool = False,
        expand: bool = True,
        max_tokens: int | None = None,
        fusion: Literal["signals", "rrf"] = "signals",
        tags: Sequence[str] | None = None,
        thread: str | None = None,
        after: str | datetime.datetime | datetime.date | int | None = None,
        before: str | datetime.datetime | datetime.date | int | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.search.recall.answer.Recalled:
        """Recall memories and facts from plain words. Start here.

        `results` match the query, `related` are tied to them by tags and entities, and `facts` hold
        now and bear on it. If `matches_well` is false, the answer is probably not stored.
        """
    async def get_episodes_for_entity(
        self, node_id: str, *, last_n: int = 10, offset: int = 0
    ) -> ripplegraph.operations.episodes.Episodes:
        """List the memories that are about an entity, state its facts or mention it, latest first."""
    async def get_nodes_and_edges_by_episode(
        self,
        episode_ids: Sequence[str],
        *,
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.episodes.EpisodeGraph:
        """Get the entities that some memories are about or mention, and the facts that they state."""
    async def list_tags(
        self,
        *,
        query: str | None = None,
        max_memory_ids: int = 20,
        limit: int = 20,
        offset: int = 0,
    ) -> ripplegraph.operations.tags.Tags:
        """List tags, those with the most memories first."""
    async def get_tag(
        self, tag: str, *, max_memory_ids: int = 20
    ) -> ripplegraph.operations.tags.Tag:
        """Get one tag, with the ids of its latest memories. list_memories pages through them all."""
    async def get_tag_neighbors(
        self, tag: str, *, depth: int = 1, limit: int = 100, max_memory_ids: int = 20
    ) -> ripplegraph.operations.tags.TagGraph:
        """Get a tag and those that occur with it, to a depth. The nearest and weightiest come first."""
    async def find_tag_path(
        self, source: str, target: str, *, max_memory_ids: int = 20
    ) -> ripplegraph.operations.tags.TagPath:
        """Find a shortest chain of tags that occur together. `paths` is empty if there is none."""
    async def export_tag_graph(
        self, *, limit: int = 10000, max_memory_ids: int = 10000
    ) -> ripplegraph.operations.tags.ExportedTags:
        """Get the whole tag graph, the weightiest tags first."""
    async def consolidate(
        self, *, limit: int = 1000000
    ) -> ripplegraph.operations.tags.Consolidated:
        """Give each untagged memory up to three tags, marked as automatic. It needs no model."""
    async def add_facts(
        self, facts: Sequence[ripplegraph.writing.claims.NewFact]
    ) -> ripplegraph.operations.facts.AddedFacts:
        """State facts. Entities that do not exist yet are created.

        An older fact ends only if `replaces` names it, or if the relation is exclusive (has_status,
        has_priority, reports_to, lives_in). The result lists what `ended`, and the `other_values` of
        the same source and relation that still hold. All of the facts are stored, or none.
        """
    async def create_relation(
        self,
        from_entity: str,
        to_entity: str,
        relation_type: str,
        *,
        confidence: float | Literal["low", "medium", "high"] = "medium",
        properties: dict[str, Any] | None = None,
    ) -> ripplegraph.operations.facts.CreatedRelation:
        """State one fact, with a confidence. add_facts states many, with dates."""
    async def add_entities(
        self,
        entities: Sequence[ripplegraph.writing.entities.NewEntity],
        *,
        embedding_model: str | None = None,
    ) -> ripplegraph.operations.entities.AddedEntities:
        """Create entities, or update known ones.

        An entity is known by its id or, if it has none, by its name. Fields that you leave out stay,
        aliases are added, and properties are merged; a null property is removed.
        """
    async def get_entity_node(self, id: str) -> ripplegraph.model.shapes.Entity:
        """Get one entity by its id, name or alias."""
    async def end_fact(
        self, id: str, *, invalid_at: str | datetime.datetime | datetime.date | int | None = None
    ) -> ripplegraph.operations.endings.EndedFact:
        """Say that a fact stopped being true. It stays in history, and still holds as of earlier times.

        For a fact that never was true, use retract_fact.
        """
    async def retract_fact(self, id: str) -> ripplegraph.operations.endings.RetractedFact:
        """Say that a fact never was true. What it had ended reopens.

        It is then seen only by `known_at` an earlier time, and in `changes`.
        """
    async def define_relation(
        self,
        name: str,
        *,
        parent: str | None = None,
        inverse: str | None = None,
        exclusive: bool | None = None,
        transitive: bool | None = None,
        symmetric: bool | None = None,
        dry_run: bool = False,
    ) -> ripplegraph.operations.relations.DefinedRelation:
        """Define a relation, or change a definition. What you leave out stays as it is.

        It applies to the facts already stored, and reports those that it ended, reopened or left
        in conflict.
        """
    async def import_file(
        self,
        paths: Sequence[str | PathLike[str]],
        *,
        format: Literal[
            "ripplegraph",
            "csv",
            "tsv",
            "graphml",
            "node-link",
            "turtle",
            "ntriples",
            "nquads",
            "trig",
            "rdf-xml",
            "mcp-memory",
            "tag-graph",
            "jsonl",
            "mem0",
            "graphiti",
            "markdown",
            "neo4j-json",
            "cytoscape",
        ]
        | None = None,
        context: str | None = None,
        id_prefix: str | None = None,
        dry_run: bool = False,
        encoding: str | None = None,
        base_iri: str | None = None,
        date_order: Literal["day-first", "month-first"] | None = None,
        decimal_mark: Literal["point", "comma"] | None = None,
        relation: str = "related_to",
        columns: Sequence[str] | None = None,
    ) -> ripplegraph.operations.importing.Imported:
        """Import CSV, GraphML, RDF, JSON graphs, other memories' files, Markdown or an export.

        Bad records are reported by line and the good ones are kept. The counts are of what was new:
        importing a file again changes nothing, and an interrupted import stores nothing.
        """
    async def export_file(
        self,
        path: str | PathLike[str],
        *,
        format: Literal[
            "ripplegraph",
            "csv",
            "tsv",
            "csv-nodes",
            "graphml",
            "node-link",
            "turtle",
            "ntriples",
            "nquads",
            "tag-graph",
        ]
        | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.exporting.Exported:
        """Export to a file: everything as .jsonl, or the graph as CSV, GraphML, RDF or JSON.

        Without filters, a .jsonl file has the whole space, history too. The other formats have the
        entities and the facts that hold.
        """
    async def forget(
        self,
        *,
        memory: str | None = None,
        entity: str | None = None,
        context: str | None = None,
        thread: str | None = None,
        fact: str | None = None,
        dry_run: bool = False,
    ) -> ripplegraph.operations.forgetting.Receipt:
        """Erase a memory, entity, context, thread or fact for good, from history too.

        What came from it goes with it. A fact that another statement supports is kept, and what a
        forgotten fact had ended reopens. It cannot be undone, so look first with `dry_run`.
        """
    async def drop_space(
        self, name: str, *, dry_run: bool = False
    ) -> ripplegraph.operations.forgetting.DroppedSpace:
        """Erase the whole space for good, with its history, vectors and indexes."""
    async def extract_pattern_relationships(
        self,
        entity_name: str | None = None,
        *,
        min_confidence: float | Literal["low", "medium", "high"] = "medium",
        dry_run: bool = False,
        limit: int = 100,
    ) -> ripplegraph.operations.inferring.Extracted:
        """Read facts such as "A uses B" from memories and observations. The sentence is the evidence.

        "No longer uses" ends nothing: it is listed in `endings`, for end_fact.
        """
    async def discover_relationships(
        self,
        *,
        threshold: float = 0.75,
        neighbours: int = 5,
        type_pairs: Sequence[ripplegraph.operations.inferring.TypePair] | None = None,
        embedding_model: str | None = None,
        dry_run: bool = False,
        limit: int = 100,
    ) -> ripplegraph.operations.inferring.Discovered:
        """Link entities that are alike in meaning, and not linked yet.

        Walks skip these facts unless `methods` or a relation filter asks for them.
        """
    async def discover_transitive_relationships(
        self,
        *,
        max_depth: int = 3,
        min_confidence: float | Literal["low", "medium", "high"] = "medium",
        similarity_threshold: float = 0.75,
        relations: Sequence[str] | None = None,
        max_facts: int = 100000,
        dry_run: bool = False,
        limit: int = 100,
    ) -> ripplegraph.operations.inferring.Discovered:
        """Store what chains imply: if A depends on B and B on C, then A depends on C.

        Each fact cites its `premises` in its properties, and holds only while they do. To follow
        chains without storing anything, use trace.
        """
    async def enrich(
        self,
        *,
        extract_patterns: bool | None = None,
        discover: bool | None = None,
        transitive: bool | None = None,
        threshold: float = 0.75,
        max_depth: int = 3,
        dry_run: bool = False,
        limit: int = 100,
    ) -> ripplegraph.operations.enriching.Enriched:
        """Run the discoveries that you name, or else all three. Running it again adds nothing.

        In a dry run, each sees the graph without what the others would add.
        """
    async def withdraw_inferred(
        self,
        methods: Sequence[Literal["pattern", "semantic", "transitive"]],
        *,
        dry_run: bool = False,
    ) -> ripplegraph.operations.enriching.Withdrawn:
        """Retract all facts that were inferred in these ways. They can be discovered again.

        One that you retract by retract_fact stays retracted.
        """
    async def find_duplicates(
        self,
        entity: str | None = None,
        *,
        entity_type: str | None = None,
        threshold: float = 0.5,
        limit: int = 50,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.duplicates.Duplicates:
        """Propose pairs of entities that may be one thing, best first, with reasons. It merges nothing.

        Names, aliases, types, properties, summaries and neighbours all count. `keep` is the one with
        more facts. Read the reasons before merging: a score near 0.5 is a guess.
        """
    async def merge_entities(
        self, keep: str, merge: Sequence[str], *, dry_run: bool = False
    ) -> ripplegraph.operations.merging.Merged:
        """Make entities one. All their ids and names then lead to `keep`, which has all their facts.

        It reports the facts that this ended or put in conflict. unmerge_entities undoes it exactly.
        """
    async def unmerge_entities(self, merge_id: str) -> ripplegraph.operations.merging.Unmerged:
        """Undo a merge. Each entity gets back its fields, and what was written under its id or name."""
    async def list_merges(
        self, *, limit: int = 20, offset: int = 0
    ) -> ripplegraph.operations.merging.Merges:
        """List the merges in force, the latest first. unmerge_entities undoes one."""
    async def list_conflicts(
        self,
        *,
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.conflicts.Conflicts:
        """List the entities that have several values of an exclusive relation at once."""
    async def relationship_stats(
        self,
        *,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.statistics.Statistics:
        """Count the facts that hold by relation, confidence and method, and how connected they are.

        Inferred facts count too, unless `methods` says otherwise. An isolated entity is a component.
        """
    async def search_memory_nodes(
        self,
        query: str,
        *,
        max_nodes: int = 10,
        entity: str | None = None,
        offset: int = 0,
        center_node_id: str | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.text_search.Nodes:
        """Find entities by words and by meaning. Start here when you do not know an exact name."""
    async def search_memory_facts(
        self,
        query: str,
        *,
        max_facts: int = 10,
        edge_type: Sequence[str] | None = None,
        created_after: str | datetime.datetime | datetime.date | int | None = None,
        created_before: str | datetime.datetime | datetime.date | int | None = None,
        offset: int = 0,
        center_node_id: str | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.text_search.Facts:
        """Find facts by words and by meaning: by their entities, their relation and their text.

        Give `center_node_id` to ask about one entity's surroundings.
        """
    async def graph_search(
        self,
        mode: Literal["vector", "graph", "hybrid", "pagerank", "multihop", "filtered", "traverse"],
        query: str | None = None,
        *,
        query_embedding: Sequence[float] | Array | None = None,
        embedding_model: str | None = None,
        seed_entity_ids: Sequence[str] | None = None,
        entity_type: str | None = None,
        property_filters: dict[str, Any] | None = None,
        relation_types: Sequence[str] | None = None,
        pattern: Sequence[str] | None = None,
        direction: Literal["out", "in", "both"] | None = None,
        max_results: int = 10,
        max_depth: int = 2,
        include_seeds: bool = False,
        vector_threshold: float = 0,
        vector_weight: float = 0.6,
        graph_weight: float = 0.4,
        expand_results: bool = True,
        enable_reranking: bool = False,
        rerank_strategy: Literal[
            "text", "semantic", "structural", "hybrid", "cross_encoder"
        ] = "text",
        use_cache: bool = True,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.graph_search.Results:
        """Search entities by meaning, by structure, or both.

        vector: nearest to `query`. hybrid: that, and what is near the seeds or the best hits.
        graph: what surrounds the seeds. pagerank: what matters most from them. multihop: all within
        `max_depth`. traverse: ends of paths over `relation_types`, or along a `pattern`.
        filtered: by type and properties alone. Filters hold in every mode, and apply before the cut.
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
        cluster: bool = False,
        max_neighbors: int = 10,
        enable_web_search: bool = True,
        web_search_limit: int = 3,
        live_research: bool = False,
        auto_import_triples: bool = False,
        in_history: bool = True,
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
    ) -> ripplegraph.operations.pebble_history.PastSearches:
        """List past pebble searches and what they discovered, newest first."""
    async def record_discoveries(
        self,
        findings: Sequence[ripplegraph.operations.findings.NewFinding],
        *,
        search_id: str | None = None,
    ) -> ripplegraph.operations.findings.RecordedDiscoveries:
        """Keep what you found on the web about entities, as memories and facts of the context `web`.

        The facts have reduced confidence and never end a stated one. A finding that shares no more
        than a name with its entity is left out, unless you have checked it and set `confirmed`.
        """
    async def trace(
        self,
        start: str,
        *,
        edge_types: Sequence[str] | None = None,
        direction: Literal["out", "in"] = "out",
        max_depth: int = 10,
        limit: int = 50,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.trace.Traced:
        """Follow relations in one direction: what X blocks, what depends on Y, all the way down.

        Returns each entity reached with its least depth, the facts among them, and the cycles among
        them. The first facts lead to the `nodes`, one each and in the same order.
        """
    async def find_path(
        self,
        source_id: str,
        target_id: str,
        *,
        max_depth: int = 5,
        edge_types: Sequence[str] | None = None,
        direction: Literal["out", "in", "both"] = "both",
        avoid_hubs: bool = False,
        hub_degree: int | None = None,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.paths.Path:
        """Find a shortest path between two entities.

        To ask whether A leads to B, give `edge_types` and direction out. Without them nearly anything
        is connected, often through a shared status or person: `via_hubs` then names it, and
        `avoid_hubs` looks for another way.
        """
    async def check_fact(
        self,
        source: str,
        relation: str,
        target: str | None = None,
        *,
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.check.Checked:
        """Say whether a fact holds: current, ended, scheduled, conflict or unknown.

        `facts` are those behind the status, and `replaced_by` what took over from an ended one.
        `history` runs oldest first, and has the other values too if the relation is exclusive.
        """
    async def changes(
        self,
        since: str | datetime.datetime | datetime.date | int,
        *,
        until: str | datetime.datetime | datetime.date | int | None = None,
        entity: str | None = None,
        edge_types: Sequence[str] | None = None,
        clock: Literal["world", "record"] = "world",
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.changes.Changed:
        """List the facts that started, ended or were retracted in a period, the latest first.

        Undated facts start only on the `record` clock. A retraction has no time in the world, so on
        either clock it counts when it was recorded.
        """
    async def get_node_edges(
        self,
        node_id: str,
        *,
        edge_type: Sequence[str] | None = None,
        direction: Literal["out", "in", "both"] = "both",
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.edges.NodeEdges:
        """List an entity's facts, the latest recorded first, with the total and counts by relation.

        Each fact reads from its true source to its true target, whichever end you asked about. On a
        hub, look at `counts` and narrow by `edge_type` rather than paging.
        """
    async def get_edges_between_nodes(
        self,
        source_id: str,
        target_id: str,
        *,
        limit: int = 20,
        offset: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.edges.FactPage:
        """List the facts that lead from one entity to another. Swap the two for the other direction."""
    async def get_entity_edge(
        self,
        id: str,
        *,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.model.shapes.Fact:
        """Get one fact by its id, even if it has ended or was retracted. `current` says if it holds."""
    async def get_subgraph(
        self,
        *,
        around: Sequence[str] | None = None,
        neighbors: int = 12,
        include: Sequence[str] | None = None,
        densest: int | None = None,
        relation_types: Sequence[str] | None = None,
        max_relations: int = 0,
        as_of: str | datetime.datetime | datetime.date | int | None = None,
        known_at: str | datetime.datetime | datetime.date | int | None = None,
        include_invalidated: bool = False,
        contexts: Sequence[str] | None = None,
        methods: Sequence[Literal["manual", "import", "pattern", "semantic", "transitive"]]
        | None = None,
        min_confidence: float | Literal["low", "medium", "high"] | None = None,
    ) -> ripplegraph.operations.subgraph.Subgraph:
        """Get some entities and the facts between them, to draw: the densest, or those around some.

        Where the facts would make a hairball, each entity keeps its most telling ones.
        """
    async def complete_name(
        self, start: str, *, limit: int = 8
    ) -> ripplegraph.operations.subgraph.Completions:
        """List the entities whose names begin so, the densest first, or else those spelt like it."""
    async def system_status(self) -> ripplegraph.operations.status.Status:
        """Count what the space holds, and say where it is stored.

        `facts` counts those that have ended too, but not the retracted. `pending_embeddings` are
        made when a search first needs them.
        """
    async def list_spaces(
        self, *, limit: int = 100, offset: int = 0
    ) -> ripplegraph.operations.upkeep.Spaces:
        """List the spaces of the workspace by name, with what each holds.

        `statements` counts every claim that is stored, the ended and the retracted too.
        """
    async def backup(self, path: str | PathLike[str]) -> ripplegraph.operations.upkeep.BackedUp:
        """Write the whole workspace, with all spaces and tokens, to one file.

        Other programs may go on writing. The file has one moment's state, and only you can read it.
        """
    async def restore(
        self, path: str | PathLike[str], *, replace: bool = False, dry_run: bool = False
    ) -> ripplegraph.operations.upkeep.Restored:
        """Replace the whole workspace by a backup, once that is found to be sound.

        Programs that have the workspace open see the restored data at their next call. Revoked tokens
        stay revoked, and the search history is cleared. `lost_spaces` are those that the backup lacks,
        and `replaced_spaces` go back to their state in it. The first 1,000 of each are named.
        """
    async def doctor(self, *, dry_run: bool = False) -> ripplegraph.operations.upkeep.Diagnosis:
        """Check the database and the indexes of every space, and rebuild what is derived.

        What users stored is never changed. `is_healthy` says that there is data and no problem
        remains. `leftover_files` are index files that nothing uses; they are deleted, and are no
        problem.
        """
