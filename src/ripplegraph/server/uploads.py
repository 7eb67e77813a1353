"""Files that a form brings, laid out in a temporary folder to be imported."""

import shutil
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from starlette.datastructures import FormData, UploadFile

from ripplegraph.model.errors import Error, InvalidInputError
from ripplegraph.model.shapes import Shape
from ripplegraph.server.routes import UPLOAD
from ripplegraph.server.spaces import Served

_CHUNK = 2**20
_LONGEST_FILE_NAME = 200
_DEEPEST_FOLDER = 16


def imported(graph: Served, form: FormData) -> Shape:
    files, notes = (
        [each for each in form.getlist(field) if not isinstance(each, str)]
        for field in ("files", "notes")
    )
    fields = {name: value for name, value in form.items() if name not in ("files", "notes")}
    if not (files or notes) or "paths" in fields:
        raise InvalidInputError(
            "Send the files as `files` in a multipart form: curl -F files=@a.csv"
        )
    with TemporaryDirectory(prefix="ripplegraph-") as folder:
        # A folder each, since a file's name gives its format and context, and two may share one.
        paths = [_saved(each, Path(folder, str(at)), 1) for at, each in enumerate(files)]
        paths += dict.fromkeys(
            _saved(each, Path(folder, "notes"), _DEEPEST_FOLDER) for each in notes
        )
        try:
            return graph._run(UPLOAD.operation, fields | {"paths": paths})
        except Error as error:
            message = str(error)
            for path in paths:
                message = message.replace(str(path), path.name)
            raise type(error)(message) from None


def _saved(upload: UploadFile, home: Path, depth: int) -> Path:
    """Under the last `depth` parts of its name. Returns the topmost of them."""
    parts = [_harmless(each) for each in PureWindowsPath(upload.filename or "").parts[-depth:]]
    path = home.joinpath(*(parts or [_harmless("")]))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            shutil.copyfileobj(upload.file, file, _CHUNK)
    except (FileExistsError, NotADirectoryError):
        raise InvalidInputError(f"Two notes are called {'/'.join(parts)}. Rename one.") from None
    return home / path.relative_to(home).parts[0]


def _harmless(part: str) -> str:
    name = "".join(each for each in part if each.isprintable() and each not in "/\\")
    name = name.encode(errors="replace")[-_LONGEST_FILE_NAME:].decode(errors="ignore")
    return name if name.strip(". ") and not PureWindowsPath(name).drive else "upload"
