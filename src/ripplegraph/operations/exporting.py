"""Exporting to a file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from ripplegraph.formats.node_link import write_node_link
from ripplegraph.formats.target import replacing
from ripplegraph.model.arguments import FactFilters
from ripplegraph.model.arrays import Array, distinct
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.shapes import Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View
from ripplegraph.store import entities

_BATCH = 10_000


class Export(FactFilters):
    format: Literal["node-link"] = Field("node-link", description="Node-link JSON.")


class ExportFile(Export):
    path: Path = Field(description="The file. It is replaced only when the export is complete.")

    @model_validator(mode="after")
    def _ending_fits(self) -> Self:
        if self.path.suffix.lower() != ".json" and "format" not in self.model_fields_set:
            raise ValueError("The export is JSON. End the path with .json, or give `format`.")
        return self


class Exported(Shape):
    entities: int
    facts: int
    notes: list[str]


@operation("read", "path", is_local=True)
def export_file(space: Space, arguments: ExportFile) -> Exported:
    """Export the entities, and the facts that hold. Memories are not part of it."""
    target = arguments.path.expanduser().resolve()
    if target.parent == space.workspace.home and ".db" in target.name:
        raise InvalidInputError(f"{target.name} belongs to the workspace. Choose another path.")
    with space.read() as session, replacing(target) as file:
        tx, view = session.tx, View(session, arguments)
        nums, claims = entities.shown(tx), distinct(view.all_seen().fact)

        def batches(what: str, every: Array) -> Iterator[list[int]]:
            for first in range(0, len(every), _BATCH):
                yield every[first : first + _BATCH].tolist()
                space.progress(f"Writing {what}", min(first + _BATCH, len(every)), len(every))

        found = (entities.by_num(tx, batch) for batch in batches("entities", nums))
        write_node_link(
            file,
            (batch[num].to_entity() for batch in found for num in sorted(batch)),
            (fact for batch in batches("facts", claims) for fact in read_facts(view, batch)),
        )
        return Exported(entities=len(nums), facts=len(claims), notes=view.notes)
