"""The notes of a folder, and which of them a link means."""

import os
import posixpath
import unicodedata
from collections import defaultdict
from pathlib import Path

from ripplegraph.formats.memories.markup import Link
from ripplegraph.formats.records import BadRow, by_name
from ripplegraph.formats.source import Source, undecodable, unzipped
from ripplegraph.model.errors import InvalidInputError

ENDINGS = (".md", ".markdown")
_ATTACHMENTS = {
    *("png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "bmp", "heic", "tif", "tiff"),
    *("mp3", "wav", "m4a", "ogg", "flac", "mp4", "mov", "mkv", "webm", "pdf", "epub", "zip"),
    *("doc", "docx", "xls", "xlsx", "ppt", "pptx", "csv", "txt", "canvas", "base", "excalidraw"),
}


class Vault:
    def __init__(self, source: Source) -> None:
        self.notes: dict[str, Path] = {}
        """By their paths within the folder."""
        self.problems: list[BadRow] = []
        self.prefix = _composed(f"{source.stem}/") if source.is_folder else ""
        self._other_files: set[str] = set()
        if source.is_folder:
            self._gather(source.path)
            if not (self.notes or self.problems):
                raise InvalidInputError(
                    f"The folder {source.stem!r} has no notes ({', '.join(ENDINGS)}), and only "
                    "those are read by the folder. Name any other files themselves, as in "
                    f"{source.stem}/*.csv."
                )
        else:
            self.notes[_composed(unzipped(source.path).name)] = source.path
        self._by_path: dict[str, str] = {}
        self._by_tail: dict[str, list[str]] = defaultdict(list)
        for note in sorted(self.notes, key=lambda each: (each.count("/"), each)):
            self._by_path.setdefault(key := _key(note), note)
            parts = key.split("/")
            for first in range(len(parts)):
                self._by_tail["/".join(parts[first:])].append(note)

    def entity_of(self, note: str) -> str:
        return self.prefix + without_ending(note)

    def meant_by(self, link: Link, note: str) -> str | None:
        """A note of the folder: beside this one, or else nearest the top. Failing that, a name."""
        target = _composed(link.target)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(note), target))
        exact = (each for each in (beside, f"{beside}.md") if each in self.notes)
        if found := next(exact, None) or self._by_path.get(_key(beside)):
            return self.entity_of(found)
        names_a_note = target.lower().endswith(ENDINGS)
        if (link.is_wiki or names_a_note) and (
            fitting := self._by_tail.get(_key(target.lstrip("/")))
        ):
            return self.entity_of(fitting[0])
        name = posixpath.basename(target)
        ending = posixpath.splitext(name)[1][1:].lower()
        is_attachment = ending in _ATTACHMENTS or (ending and name.casefold() in self._other_files)
        if is_attachment or not (link.is_wiki or names_a_note):
            return None
        return by_name(name) if (name := without_ending(name).strip()) else None

    def _gather(self, root: Path) -> None:
        def within(path: Path) -> str:
            return _composed(path.relative_to(root).as_posix())

        def report(path: Path, message: str) -> None:
            shown = (self.prefix + within(path)).encode(errors="backslashreplace").decode()
            self.problems.append(BadRow(None, message, shown))

        def unreadable(error: OSError) -> None:
            report(Path(error.filename), f"{error.strerror}. Check that you may read it.")

        for folder, folders, files in os.walk(root, onerror=unreadable):
            folders[:] = sorted(filter(_is_shown, folders))
            self._other_files.update(_composed(each).casefold() for each in files)
            notes = sorted(each for each in files if each.lower().endswith(ENDINGS))
            for name in (*folders, *filter(_is_shown, notes)):
                path = Path(folder, name)
                if path.is_symlink():
                    if not Path(os.path.realpath(path)).is_relative_to(root):
                        report(path, "It is a link out of the folder. Import its target by name.")
                elif undecodable(within(path)):
                    report(path, "Its name is not UTF-8 text. Rename it.")
                elif not path.is_dir():
                    self.notes[within(path)] = path


def without_ending(path: str) -> str:
    return path.rpartition(".")[0] if path.lower().endswith(ENDINGS) else path


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name != "node_modules"


def _key(path: str) -> str:
    return without_ending(path).casefold()


def _composed(path: str) -> str:
    """macOS may spell a file's name with separate accents."""
    return unicodedata.normalize("NFC", path)
