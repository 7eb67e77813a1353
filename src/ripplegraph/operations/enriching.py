"""Running all discoveries at once, and withdrawing what they inferred."""

from typing import Annotated, Literal

from pydantic import Field

from ripplegraph.infer import discovery
from ripplegraph.model.arguments import (
    Arguments,
    Fraction,
    Listed,
)
from ripplegraph.model.errors import InvalidInputError, ModelUnavailableError
from ripplegraph.model.shapes import Shape
from ripplegraph.model.statements import Method
from ripplegraph.operations.inferring import (
    Discover,
    DiscoverAlike,
    DiscoverChains,
    Discovered,
    ExtractPatterns,
    OfferedEnd,
    discover_relationships,
    discover_transitive_relationships,
    extract_pattern_relationships,
)
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space


class Enrich(Discover):
    extract_patterns: bool | None = Field(None, description="Read facts from memories.")
    discover: bool | None = Field(None, description="Link entities that are alike.")
    transitive: bool | None = Field(None, description="Store what chains imply.")
    threshold: Fraction = Field(0.75, description="As in discover_relationships.")
    max_depth: int = Field(3, ge=2, le=10, description="As in discover_transitive_relationships.")


class Enriched(Discovered):
    created_by_method: dict[str, int]
    endings: list[OfferedEnd]


@operation("add")
def enrich(space: Space, arguments: Enrich) -> Enriched:
    """Run the discoveries that you name, or else all three. Running it again adds nothing.

    In a dry run, each sees the graph without what the others would add.
    """
    chosen = (arguments.extract_patterns, arguments.discover, arguments.transitive)
    reads, compares, chains = (each or (each is None and not any(chosen)) for each in chosen)
    shared = arguments.model_dump(include=set(Discover.model_fields))
    parts: dict[str, Discovered] = {}
    notes, endings = [], []
    if reads:
        parts["pattern"] = read = extract_pattern_relationships(space, ExtractPatterns(**shared))
        endings = read.endings
    try:
        if compares:
            alike = DiscoverAlike(threshold=arguments.threshold, **shared)
            parts["semantic"] = discover_relationships(space, alike)
    except ModelUnavailableError as error:
        notes.append(f"No entities were compared. {error}")
    try:
        if chains:
            depth = DiscoverChains(max_depth=arguments.max_depth, **shared)
            parts["transitive"] = discover_transitive_relationships(space, depth)
    except InvalidInputError as error:
        notes.append(f"discover_transitive_relationships stored nothing. {error}")
    return Enriched(
        created=sum(each.created for each in parts.values()),
        skipped=sum(each.skipped for each in parts.values()),
        facts=[fact for each in parts.values() for fact in each.facts][: arguments.limit],
        dry_run=arguments.dry_run,
        notes=[note for each in parts.values() for note in each.notes] + notes,
        created_by_method={method: each.created for method, each in parts.items()},
        endings=endings,
    )


class Withdraw(Arguments):
    methods: Annotated[list[Literal["pattern", "semantic", "transitive"]], Listed] = Field(
        min_length=1, description="The methods by which they were inferred."
    )
    dry_run: bool = Field(False, description="Only count them.")


class Withdrawn(Shape):
    withdrawn: int
    dry_run: bool


@operation("change", "methods")
def withdraw_inferred(space: Space, arguments: Withdraw) -> Withdrawn:
    """Retract all facts that were inferred in these ways. They can be discovered again.

    One that you retract by retract_fact stays retracted.
    """
    with space.write(dry_run=arguments.dry_run) as session:
        count = discovery.withdraw(session, [Method[each.upper()] for each in arguments.methods])
    return Withdrawn(withdrawn=count, dry_run=arguments.dry_run)
