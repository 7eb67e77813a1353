"""Exporting to a file."""

from pydantic import Field

from ripplegraph.exchange.contents import Selected
from ripplegraph.formats.catalogue import FORMATS, ExportFormat, format_to_write
from ripplegraph.formats.target import writing
from ripplegraph.model.arguments import FactFilters, LocalPath
from ripplegraph.model.errors import InvalidInputError, NotFoundError
from ripplegraph.model.shapes import Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.space.view import View
from ripplegraph.store import memories, spaces


class Export(FactFilters):
    format: ExportFormat | None = Field(
        None, description="By default, told by the file's name. `ripplegraph` loses nothing."
    )


class ExportFile(Export):
    path: LocalPath = Field(
        description="The file, gzipped if it ends in .gz. It is replaced only when complete."
    )


class Exported(Shape):
    format: str
    entities: int
    facts: int
    memories: int
    notes: list[str]


@operation("read", "path", is_local=True)
def export_file(space: Space, arguments: ExportFile) -> Exported:
    """Export to a file: everything as .jsonl, or the graph as CSV, GraphML, RDF or JSON.

    Without filters, a .jsonl file has the whole space, history too. The other formats have the
    entities and the facts that hold.
    """
    target = arguments.path.resolve()
    if target.parent == space.workspace.home and ".db" in target.name:
        raise InvalidInputError(f"{target.name} belongs to the workspace. Choose another path.")
    name = arguments.format or format_to_write(arguments.path)
    write = FORMATS[name].write
    assert write
    with space.read() as session:
        if not session.tx.head.version:
            raise NotFoundError(_why_absent(space))
        contents = Selected(view := View(session, arguments), space.progress)
        with writing(arguments.path, lambda: exported) as file:
            write(file, contents)
            if name != "ripplegraph" and memories.count(session.tx):
                view.notes.append("This format has no memories. Export to .jsonl to keep them.")
            exported: Exported = Exported(format=name, notes=view.notes, **contents.counts)
    return exported


def _why_absent(space: Space) -> str:
    cause = f"Nothing is stored in a space called {space.name!r}, so no file was written."
    if space.is_served:
        return f"{cause} Check `space`."
    with space.workspace.database.read() as connection:
        names = spaces.names(connection)
    if names:
        return f"{cause} Give one of these as `space`: {spaces.listed(names)}."
    return f"{cause} The workspace {space.workspace.home} has no spaces at all. Check `home`."
