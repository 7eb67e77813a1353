"""A file to import, plain or gzipped, or a folder."""

import codecs
import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from ripplegraph.formats.options import ReadingOptions
from ripplegraph.model.errors import InvalidInputError

MAX_LINE_LENGTH = 10_000_000
_BLOCK = 1 << 18


def unzipped(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


class Source:
    def __init__(self, path: Path, options: ReadingOptions) -> None:
        self.path, self.options = path.expanduser(), options
        self.is_folder = self.path.is_dir()
        if self.is_folder:
            self.path = self.path.resolve()
        elif not self.path.is_file():
            what = "is not a plain file" if self.path.exists() else "does not exist"
            raise InvalidInputError(f"{self.path} {what}. Give the path of a file to import.")
        try:
            encoding = codecs.lookup(options.encoding or "utf-8").name
            "".encode(encoding)  # Refuses codecs that are not for text, such as base64.
        except LookupError:
            raise InvalidInputError(
                f"{options.encoding!r} is not an encoding. Try utf-8, utf-16 or cp1252."
            ) from None
        self._encoding = "utf-8-sig" if encoding == "utf-8" else encoding
        self._raw: io.BufferedReader | None = None
        self.size = self.path.stat().st_size
        inner = unzipped(self.path)
        self.stem = self.path.name if self.is_folder else inner.stem
        self.ending = inner.suffix.lower()

    @cached_property
    def start(self) -> str:
        """Enough of its text to tell its format."""
        with self.text() as text:
            return text.read(_BLOCK)

    @property
    def position(self) -> int:
        """How many bytes of the file have been read."""
        return self.size if self._raw is None or self._raw.closed else self._raw.tell()

    @contextmanager
    def text(self, *, keep_line_ends: bool = False) -> Iterator[TextIO]:
        """Bytes that do not decode come as surrogates, so that a reader can name their line."""
        newline = "" if keep_line_ends else None
        with (
            self.binary() as stream,
            io.TextIOWrapper(stream, self._encoding, "surrogateescape", newline) as text,
        ):
            yield text

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.blake2b(digest_size=6)
        with Source(self.path, self.options).text() as text:
            while block := text.read(_BLOCK):
                digest.update(block.encode(errors="surrogateescape"))
        return digest.hexdigest()

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") as self._raw:
                is_zipped = self._raw.peek(2)[:2] == b"\x1f\x8b"
                yield cast(BinaryIO, gzip.GzipFile(fileobj=self._raw) if is_zipped else self._raw)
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
