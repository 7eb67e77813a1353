"""The files of one import: the format of each, and its way into the store."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ripplegraph.exchange.archive.loading import Load
from ripplegraph.exchange.staging import Origin, Staging
from ripplegraph.formats.catalogue import FORMATS, format_of
from ripplegraph.formats.records import Entry, Literals, PlainTriples, ReadAs, Record, Triples
from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.progress import Progress
from ripplegraph.model.shapes import Shape
from ripplegraph.space.session import WriteSession

_ARCHIVE = "ripplegraph"
_OUR_CONTEXTS = ("user", "tags", "inferred", "web")
_RECORDS_BETWEEN_REPORTS = 2000


class FileRead(Shape):
    file: str
    format: str
    read_as: list[str]
    """What was found out about it: which column is which, say."""


class Files:
    def __init__(
        self, sources: list[Source], named: str | None, context: str | None, progress: Progress
    ) -> None:
        self.read: list[FileRead] = []
        self.contexts: list[str] = []
        self._sources, self._context, self._progress = sources, context, progress
        for source in sources:
            with _naming(source):
                name = format_of(source, named)
                if source.is_folder and name != "markdown":
                    raise InvalidInputError("Only Markdown is read by the folder. Name its files.")
            self.read.append(FileRead(file=source.path.name, format=name, read_as=[]))

    def stage(self, staging: Staging) -> None:
        for source, file in zip(self._sources, self.read, strict=True):
            if file.format != _ARCHIVE:
                origin = self._origin(source)
                is_empty = True
                with _naming(source):
                    for record in self._records(source, file):
                        staging.add(record, origin)
                        is_empty = False
                staging.flush_claims(origin)
                if is_empty:
                    staging.remarks.append(f"{file.file} holds nothing to import.")
        self.contexts = list(
            dict.fromkeys(staging.contexts.texts() + sorted(staging.note_contexts))
        )

    def store_archives(self, session: WriteSession, staging: Staging, id_prefix: str) -> int:
        """They go first, and straight from the file. Returns how much was already known."""
        known = 0
        for source, file in zip(self._sources, self.read, strict=True):
            if file.format == _ARCHIVE:
                load = Load(session, staging, self._context, id_prefix)
                with _naming(source):
                    records = self._records(source, file)
                    known += load.run(each for each in records if isinstance(each, Entry))
                file.read_as.append(
                    "The space is empty, so facts keep their ids and record times."
                    if load.is_copy
                    else "The space is in use, so what it lacks is recorded as learned now."
                )
        return known

    def _origin(self, source: Source) -> Origin:
        """Forgetting user.csv must not take what callers said along."""
        own = (
            f"{source.stem}{source.ending or '/'}" if source.stem in _OUR_CONTEXTS else source.stem
        )
        place = zlib.crc32(os.fsencode(source.path.resolve()))
        return Origin(source.path.name, self._context or own, bool(self._context), place)

    def _records(self, source: Source, file: FileRead) -> Iterator[Record]:
        stage = f"Reading {file.file}"
        for count, record in enumerate(FORMATS[file.format].read(source), 1):
            if isinstance(record, ReadAs):
                file.read_as.append(record.text)
                continue
            yield record
            is_many = isinstance(record, Triples | PlainTriples | Literals)
            if is_many or not count % _RECORDS_BETWEEN_REPORTS:
                self._progress(stage, source.position, source.size)
        self._progress(stage, source.size, source.size)


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(f"{source.path}: {error} Nothing was imported.") from error
