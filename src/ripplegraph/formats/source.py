"""A file to import, plain or gzipped, read as text."""

import codecs
import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TextIO

from ripplegraph.model.errors import InvalidInputError

MAX_LINE_LENGTH = 10_000_000
_BLOCK = 1 << 18


class Source:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path = path.expanduser()
        if not self.path.is_file():
            what = "is not a plain file" if self.path.exists() else "does not exist"
            raise InvalidInputError(f"{self.path} {what}. Give the path of a file to import.")
        try:
            encoding = codecs.lookup(encoding or "utf-8").name
            "".encode(encoding)  # Refuses codecs that are not for text, such as base64.
        except LookupError:
            raise InvalidInputError(
                f"{encoding!r} is not an encoding. Try utf-8, utf-16 or cp1252."
            ) from None
        self._encoding = "utf-8-sig" if encoding == "utf-8" else encoding
        self._raw: io.BufferedReader | None = None
        self.size = self.path.stat().st_size
        inner = Path(self.path.stem if self.path.suffix.lower() == ".gz" else self.path.name)
        self.stem, self.ending = inner.stem, inner.suffix.lower()

    @property
    def position(self) -> int:
        """How many bytes of the file have been read."""
        return self.size if self._raw is None or self._raw.closed else self._raw.tell()

    @contextmanager
    def text(self, *, keep_line_ends: bool = False) -> Iterator[TextIO]:
        """Bytes that do not decode come as surrogates, so that a reader can name their line."""
        with self._opened() as (self._raw, text):
            if keep_line_ends:
                text.reconfigure(newline="")
            yield text

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.blake2b(digest_size=6)
        with self._opened() as (_, text):
            while block := text.read(_BLOCK):
                digest.update(block.encode(errors="surrogateescape"))
        return digest.hexdigest()

    @contextmanager
    def _opened(self) -> Iterator[tuple[io.BufferedReader, io.TextIOWrapper]]:
        try:
            with self.path.open("rb") as raw:
                stream = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
                with io.TextIOWrapper(stream, self._encoding, "surrogateescape") as text:
                    yield raw, text
        except (OSError, EOFError, UnicodeError, zlib.error) as error:
            raise InvalidInputError(
                f"It cannot be read ({error}). Check that it is whole, that you may read it, and "
                "that it is UTF-8 or you have named its encoding."
            ) from error


def read_block(text: TextIO) -> str:
    """Some whole lines, each with its line end. Empty at the end of the file."""
    block = text.read(_BLOCK)
    block += read_line(text) if block else ""
    return block if not block or block.endswith("\n") else block + "\n"


def read_line(text: TextIO) -> str:
    line = text.readline(MAX_LINE_LENGTH)
    if len(line) == MAX_LINE_LENGTH:
        raise InvalidInputError(
            f"A line is over {MAX_LINE_LENGTH:,} characters long. Put one record on each line."
        )
    return line


def undecodable(text: str) -> str | None:
    """Why this text cannot be stored, if so."""
    try:
        if "\0" not in text and (text.isascii() or text.encode()):
            return None
    except UnicodeEncodeError:
        pass
    return "This is not UTF-8 text. Save the file as UTF-8, or name its encoding (cp1252, utf-16)."
