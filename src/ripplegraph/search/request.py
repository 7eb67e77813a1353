"""The arguments of a graph search."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from ripplegraph.model.arguments import (
    Direction,
    FactFilters,
    Listed,
    Name,
    Names,
    Properties,
    QueryText,
    Vector,
)

Mode = Literal["vector", "graph", "hybrid", "pagerank", "multihop", "filtered", "traverse"]
Strategy = Literal["text", "semantic", "structural", "hybrid", "cross_encoder"]


def _known_mode(mode: Any) -> Any:
    if mode not in get_args(Mode):
        raise ValueError(f"Unknown search mode: {mode}. Use one of {', '.join(get_args(Mode))}.")
    return mode


class GraphSearch(FactFilters):
    mode: Annotated[Mode, BeforeValidator(_known_mode)] = Field(description="How to search.")
    query: QueryText | None = Field(None, description="What to look for, in plain words.")
    query_embedding: Vector | None = Field(None, description="A vector to look for instead.")
    embedding_model: Name | None = Field(None, description="The source of `query_embedding`.")
    seed_entity_ids: Annotated[list[Name], Field(max_length=100), Listed] | None = Field(
        None, description="The entities to walk from: ids, names or aliases."
    )
    entity_type: Name | None = Field(None, description="Only entities of this type.")
    property_filters: Properties | None = Field(
        None,
        description="Only entities with these properties, `name` included. Each is a value, or "
        "an object with $gt, $gte, $lt, $lte, $in or $ne.",
    )
    relation_types: Names | None = Field(
        None, description="Walk only these relations and those under them."
    )
    pattern: Annotated[list[Name], Field(max_length=10), Listed] | None = Field(
        None, description="For traverse: relations to follow in order. ^name walks one backwards."
    )
    direction: Direction | None = Field(None, description="By default both, and out for traverse.")
    max_results: int = Field(10, ge=1, le=100, description="How many entities to return.")
    max_depth: int = Field(
        2, ge=1, le=5, description="How far to walk, except for pagerank and `pattern`."
    )
    include_seeds: bool = Field(False, description="Let the seeds be results too.")
    vector_threshold: float = Field(0, ge=-1, le=1, description="The least cosine of a vector hit.")
    vector_weight: float = Field(0.6, ge=0, le=1, description="For hybrid: the weight of meaning.")
    graph_weight: float = Field(0.4, ge=0, le=1, description="For hybrid: the weight of closeness.")
    expand_results: bool = Field(
        True, description="For hybrid: also return what only the walk found."
    )
    enable_reranking: bool = Field(False, description="Reorder a larger pool by `rerank_strategy`.")
    rerank_strategy: Strategy = Field("text", description="What to rerank by.")
    use_cache: bool = Field(True, description="Reuse a result. The cache is never stale.")

    @property
    def has_query(self) -> bool:
        return self.query is not None or self.query_embedding is not None

    @model_validator(mode="after")
    def _has_what_its_mode_needs(self) -> Self:
        if self.mode in ("vector", "hybrid") and not self.has_query:
            raise ValueError(f"The mode {self.mode} needs a `query` or a `query_embedding`.")
        if self.mode in ("graph", "pagerank", "multihop", "traverse") and not self.seed_entity_ids:
            raise ValueError(
                f"The mode {self.mode} needs `seed_entity_ids`. To start from words, use hybrid."
            )
        if self.pattern and self.mode != "traverse":
            raise ValueError("`pattern` is for the mode traverse. Use that, or `relation_types`.")
        if self.pattern and self.relation_types:
            raise ValueError("`pattern` names each step's relation. Leave out `relation_types`.")
        if "^" in (self.pattern or ()):
            raise ValueError("In `pattern`, put the name of a relation after ^, as in ^works_for.")
        if self.mode == "hybrid" and not self.vector_weight + self.graph_weight:
            raise ValueError("`vector_weight` and `graph_weight` are both 0. Raise one.")
        needs = {"text": self.query, "cross_encoder": self.query, "semantic": self.has_query}
        if self.enable_reranking and not needs.get(self.rerank_strategy, True):
            raise ValueError(
                f"The reranker {self.rerank_strategy} needs a `query`. Without one, use "
                "`rerank_strategy` structural."
            )
        return self
