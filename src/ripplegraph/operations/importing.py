"""Importing files."""

import time
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ripplegraph.formats import FormatName, reader_for
from ripplegraph.formats.records import PlainTriples, Triples
from ripplegraph.formats.source import Source
from ripplegraph.model.arguments import Arguments, Listed, Name
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.shapes import Shape
from ripplegraph.operations.registry import operation
from ripplegraph.space.handle import Space
from ripplegraph.writing.entities import adoption_notes
from ripplegraph.writing.importing import store
from ripplegraph.writing.staging import PROBLEMS_LISTED, Problem, Staging


class ImportFile(Arguments):
    paths: Annotated[list[Path], Listed] = Field(
        min_length=1, description="Files, plain or gzipped."
    )
    format: FormatName | None = Field(None, description="By default, told by the file's ending.")
    context: Name | None = Field(
        None,
        description="The context of all its facts. By default the one that a row names, or else "
        "the file's name without endings.",
    )
    id_prefix: Name | None = Field(
        None, description="Put before every id, to keep two files' numberings apart."
    )
    encoding: Name | None = Field(None, description="If not UTF-8: cp1252 or utf-16, say.")


class Imported(Shape):
    entities: int
    facts: int
    memories: int
    already_known: int
    contexts: list[str]
    problems: list[Problem]
    problems_total: int
    notes: list[str]
    seconds: float


@operation("add", "paths", is_local=True)
def import_file(space: Space, arguments: ImportFile) -> Imported:
    """Import delimited triples (CSV, TSV), Turtle, N-Triples or N-Quads.

    Bad rows are reported by line and the good ones are kept. The counts are of what was new:
    importing a file again changes nothing, and an interrupted import stores nothing.
    """
    began = time.perf_counter()
    staging = _stage(space, arguments)
    with space.write() as session:
        stored = store(session, staging, arguments.id_prefix or "", space.progress)
    return Imported(
        entities=stored.entities.created,
        facts=stored.facts,
        memories=0,
        already_known=stored.already_known,
        contexts=staging.contexts.texts()[:PROBLEMS_LISTED],
        problems=staging.problems,
        problems_total=staging.problem_count,
        notes=staging.remarks + adoption_notes(stored.entities.adopted[:PROBLEMS_LISTED]),
        seconds=round(time.perf_counter() - began, 3),
    )


def _stage(space: Space, arguments: ImportFile) -> Staging:
    sources = [Source(path, arguments.encoding) for path in arguments.paths]
    readers = [reader_for(source, arguments.format) for source in sources]
    staging = Staging()
    for source, reader in zip(sources, readers, strict=True):
        name, context = source.path.name, arguments.context or source.stem
        record = None
        try:
            for record in reader(source):
                staging.add(record, name, context, is_forced=arguments.context is not None)
                if isinstance(record, Triples | PlainTriples):
                    space.progress(f"Reading {name}", source.position, source.size)
        except InvalidInputError as error:
            raise InvalidInputError(f"{source.path}: {error} Nothing was imported.") from error
        if record is None:
            staging.remarks.append(f"{name} holds nothing to import.")
        space.progress(f"Reading {name}", source.size, source.size)
    return staging
