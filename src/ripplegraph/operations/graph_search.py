"""Searching entities by meaning, by structure, or both."""

from typing import Any

import numpy as np
from pydantic_core import to_json

from ripplegraph.graph.ripple import Route
from ripplegraph.model.arguments import vector_of
from ripplegraph.model.arrays import Scored, distinct
from ripplegraph.model.shapes import Shape
from ripplegraph.model.time import OPEN
from ripplegraph.operations.registry import operation
from ripplegraph.search.filters import allowed_entities
from ripplegraph.search.modes import MODES, Found, Search
from ripplegraph.search.notes import notes_on
from ripplegraph.search.query import Query
from ripplegraph.search.request import GraphSearch
from ripplegraph.search.rerankers import pool_size, rerank
from ripplegraph.space.handle import Space
from ripplegraph.space.links import Link, LinkReader
from ripplegraph.space.ranking import cut
from ripplegraph.space.resolve import resolve
from ripplegraph.store import entities
from ripplegraph.store.corpora import ENTITIES


class Result(Shape):
    entity_id: str
    entity_type: str | None
    properties: dict[str, Any]
    summary: str | None
    score: float
    score_type: str
    original_score: float | None = None
    depth: int | None = None
    path: list[str] | None = None
    path_start: str | None = None
    path_steps: list[Link] | None = None


class Results(Shape):
    success: bool
    mode: str
    num_results: int
    results: list[Result]
    has_more: bool
    cached: bool
    notes: list[str]


@operation("read", "mode", "query")
def graph_search(space: Space, arguments: GraphSearch) -> Results:
    """Search entities by meaning, by structure, or both.

    vector: nearest to `query`. hybrid: that, and what is near the seeds or the best hits.
    graph: what surrounds the seeds. pagerank: what matters most from them. multihop: all within
    `max_depth`. traverse: ends of paths over `relation_types`, or along a `pattern`.
    filtered: by type and properties alone. Filters hold in every mode, and apply before the cut.
    """
    request = _cache_key(arguments) if arguments.use_cache else b""
    query = Query(
        space, arguments.query, vector_of(arguments.query_embedding), arguments.embedding_model
    )
    # Also so that a misspelt seed is refused before anything is embedded.
    with space.read() as session:
        if request and (cached := space.cache.get(session.tx, request)):
            return Results.model_validate_json(cached)
        seeds = [resolve(session.tx, seed).num for seed in arguments.seed_entity_ids or ()]
    _understand(query, arguments)

    with space.read() as session:
        allowed = allowed_entities(session, arguments.entity_type, arguments.property_filters)
        pool = pool_size(arguments)
        search = Search(
            session, arguments, query, distinct(np.array(seeds, np.intp)), allowed, pool + 1
        )
        found = MODES[arguments.mode](search)
        candidates = cut(
            session.tx, Scored(found.scored.items, found.scored.scores.round(12)), pool
        )
        final = rerank(search, candidates) if arguments.enable_reranking else candidates
        results = _results(search, found, cut(session.tx, final, arguments.max_results), candidates)
        answer = Results.model_validate(
            {
                "success": True,
                "mode": arguments.mode,
                "num_results": len(results),
                "results": results,
                "has_more": len(found.scored.items) > len(results),
                "cached": False,
                "notes": query.notes + notes_on(search, is_empty=not results),
            }
        )
        if request and not query.notes:
            now = session.tx.now
            expires_at = session.adjacency.layers.next_change(now) if search.has_walked else OPEN
            encoded = to_json(answer.model_copy(update={"cached": True}))
            space.cache.put(session.tx, request, encoded, expires_at)
        return answer


def _cache_key(arguments: GraphSearch) -> bytes:
    vector = vector_of(arguments.query_embedding)
    given = {name: getattr(arguments, name) for name in sorted(arguments.model_fields_set)}
    return to_json(given | {"query_embedding": None}) + (
        b"" if vector is None else vector.tobytes()
    )


def _understand(query: Query, arguments: GraphSearch) -> None:
    strategy = arguments.rerank_strategy if arguments.enable_reranking else None
    if arguments.mode == "vector" or strategy == "semantic":
        query.understand([ENTITIES])
    elif arguments.mode == "hybrid" or (strategy == "hybrid" and arguments.has_query):
        query.understand([ENTITIES], or_else="words stood in for meaning")


def _results(search: Search, found: Found, top: Scored, before: Scored) -> list[dict[str, Any]]:
    request, rows = search.request, entities.by_num(search.session.tx, top.items.tolist())
    columns = (top.items, top.scores, before.lookup(top.items))
    ranked = sorted(
        zip(*(column.tolist() for column in columns), strict=True),
        key=lambda entry: (-entry[1], rows[entry[0]].id),
    )
    routes: list[Route | None] = [None] * len(ranked)
    if found.routes and ranked:
        routes = found.routes([entity for entity, *_ in ranked])
    walked = [route for route in routes if route]
    links = LinkReader(search.view, [], walked) if walked else None

    results = []
    for (entity, score, original), route in zip(ranked, routes, strict=True):
        row = rows[entity]
        result: dict[str, Any] = {
            "entity_id": row.id,
            "entity_type": row.type,
            "properties": row.property_map | {"name": row.label},
            "summary": row.summary,
            "score": score,
            "score_type": request.mode,
        }
        if request.enable_reranking:
            result |= {
                "original_score": original,
                "score_type": f"reranked_{request.rerank_strategy}",
            }
        if route and links:
            result["depth"] = len(route.statements)
            result["path"] = [links.labels[stop][0] for stop in route.entities]
            result["path_start"] = links.labels[route.entities[0]][1]
            result["path_steps"] = links.to(route.entities[1:], route.statements)
        results.append(result)
    return results
