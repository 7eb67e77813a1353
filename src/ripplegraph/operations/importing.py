"""Importing files."""

import time
from contextlib import closing
from typing import Annotated

import numpy as np
from pydantic import Field

from ripplegraph.exchange.files import FileRead, Files
from ripplegraph.exchange.importing import store
from ripplegraph.exchange.staging import PROBLEMS_LISTED, Problem, Staging
from ripplegraph.formats.catalogue import ImportFormat
from ripplegraph.formats.options import ReadingOptions
from ripplegraph.formats.source import Source
from ripplegraph.model.arguments import Listed, LocalPath, Name
from ripplegraph.model.arrays import Array, distinct
from ripplegraph.model.shapes import Entity, Fact, Memory, Shape
from ripplegraph.model.time import NEVER
from ripplegraph.operations.registry import operation
from ripplegraph.space.facts import read_facts
from ripplegraph.space.handle import Space
from ripplegraph.space.session import WriteSession
from ripplegraph.space.view import View
from ripplegraph.store import entities, memories
from ripplegraph.writing.entities import adoption_notes

_SAMPLES = 5
_SAMPLED_CHARACTERS = 500


class ImportFile(ReadingOptions):
    paths: Annotated[list[LocalPath], Listed] = Field(
        min_length=1, description="Files, plain or gzipped, or folders of Markdown. In any order."
    )
    format: ImportFormat | None = Field(None, description="By default, found from each file.")
    context: Name | None = Field(
        None,
        description="The context of all that it holds. By default the one that a record names, or "
        "else the file's name without endings.",
    )
    id_prefix: Name | None = Field(
        None, description="Put before every id, to keep two files' numberings apart."
    )
    dry_run: bool = Field(False, description="Store nothing, and show how the files are read.")


class Sample(Shape):
    entities: list[Entity]
    facts: list[Fact]
    memories: list[Memory]


class Imported(Shape):
    entities: int
    facts: int
    memories: int
    updated_memories: int
    already_known: int
    files: list[FileRead]
    contexts: list[str]
    problems: list[Problem]
    problems_total: int
    notes: list[str]
    seconds: float
    dry_run: bool
    sample: Sample | None
    """The first of what a dry run would store."""


@operation("add", "paths", is_local=True)
def import_file(space: Space, arguments: ImportFile) -> Imported:
    """Import CSV, GraphML, RDF, JSON graphs, other memories' files, Markdown or an export.

    Bad records are reported by line and the good ones are kept. The counts are of what was new:
    importing a file again changes nothing, and an interrupted import stores nothing.
    """
    began, id_prefix = time.perf_counter(), arguments.id_prefix or ""
    sources = [Source(path, arguments) for path in arguments.paths]
    files = Files(sources, arguments.format, arguments.context, space.progress)
    with closing(Staging()) as staging:
        files.stage(staging)
        with space.write(dry_run=arguments.dry_run) as session:
            tx = session.tx
            already_known = files.store_archives(session, staging, id_prefix)
            stored = store(session, staging, id_prefix, space.progress)
            result = Imported(
                entities=len(entities.shown(tx, tx.began_at.entities)),
                facts=len(facts := _facts_stated(session)),
                memories=tx.head.memories - tx.began_at.memories,
                updated_memories=stored.updated_memories,
                already_known=already_known + stored.already_known,
                files=files.read[:PROBLEMS_LISTED],
                contexts=files.contexts[:PROBLEMS_LISTED],
                problems=staging.problems,
                problems_total=staging.problem_count,
                notes=staging.remarks[:PROBLEMS_LISTED]
                + adoption_notes(stored.adopted[:PROBLEMS_LISTED]),
                seconds=0,
                dry_run=arguments.dry_run,
                sample=_sample(session, facts[:_SAMPLES].tolist()) if arguments.dry_run else None,
            )
    result.seconds = round(time.perf_counter() - began, 3)
    return result


def _facts_stated(session: WriteSession) -> Array:
    first, last = session.tx.began_at.statements, session.tx.head.statements
    rows = session.adjacency.layers.since(first, ("num", "shared", "until"))
    facts = np.where(rows["shared"] < 0, rows["num"], rows["shared"])[rows["until"] > NEVER]
    return distinct(facts) if last > first and rows["shared"].max() >= 0 else facts


def _sample(session: WriteSession, facts: list[int]) -> Sample:
    tx = session.tx
    rows = entities.by_num(tx, entities.shown(tx, tx.began_at.entities)[:_SAMPLES].tolist())
    notes = memories.by_num(tx, range(tx.began_at.memories, tx.began_at.memories + _SAMPLES))
    return Sample(
        entities=[row.to_entity() for row in rows.values()],
        facts=read_facts(View(session), facts),
        memories=[row.excerpt(_SAMPLED_CHARACTERS) for row in notes.values()],
    )
