"""Finding entities that may be one thing."""

from pydantic import Field

from ripplegraph.model.arguments import MAX_BATCH, FactFilters, Name, Paging
from ripplegraph.model.shapes import Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.space.resolve import resolve
from ripplegraph.space.view import View


class FindDuplicates(Paging, FactFilters):
    entity: Name | None = Field(None, description="Only pairs with this entity.")
    entity_type: Name | None = Field(None, description="Only pairs of which one has this type.")
    threshold: float = Field(0.5, ge=0, le=1, description="The lowest score to show.")
    limit: int = Field(50, ge=1, le=MAX_BATCH, description="How many to return.")


class DuplicatePair(Shape):
    keep: str
    merge: str
    keep_name: str
    merge_name: str
    score: float
    reasons: list[str]


class Duplicates(Shape):
    pairs: list[DuplicatePair]
    total: int
    notes: list[str]


@operation("read", "entity")
def find_duplicates(space: Space, arguments: FindDuplicates) -> Duplicates:
    """Propose pairs of entities that may be one thing, best first, with reasons. It merges nothing.

    Names, aliases, types, properties, summaries and neighbours all count. `keep` is the one with
    more facts. Read the reasons before merging: a score near 0.5 is a guess.
    """
    from ripplegraph.infer.duplicates.proposals import propose

    with space.read() as session:
        entity = resolve(session.tx, arguments.entity) if arguments.entity else None
        view = View(session, arguments)
        found = propose(space, view, entity, arguments.entity_type, arguments.threshold)
    if len(found) > (shown := arguments.page.stop):
        view.notes.append(f"There are {len(found):,} pairs; offset {shown} gives the next.")
    pairs = [
        DuplicatePair(
            keep=keep.id,
            merge=merge.id,
            keep_name=keep.label,
            merge_name=merge.label,
            score=score,
            reasons=reasons,
        )
        for keep, merge, score, reasons in found[arguments.page]
    ]
    return Duplicates(pairs=pairs, total=len(found), notes=view.notes)
