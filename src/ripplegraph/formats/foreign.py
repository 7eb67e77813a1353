"""Files that people bring and that no format reads, with what to do instead."""

import re

from ripplegraph.formats.source import Source
from ripplegraph.model.errors import InvalidInputError

_SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_DOCUMENTS = (".docx", ".doc", ".odt", ".pdf")
_SPREADSHEET = "It is a spreadsheet. Save each sheet as CSV (UTF-8), and import those."
_DOCUMENT = "It is a document. Save its text as Markdown (.md), and import that."
_PACKED = "It is an archive of files. Unpack it, and import the files or the folder of notes."
_OFFICE = (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"%PDF-")
_BY_FIRST_BYTES = {
    (b"SQLite format 3\0",): (
        "It is an SQLite database. If it is a Ripplegraph backup, use `ripplegraph restore`, into "
        "a new --home to keep what is here. Otherwise export its tables as CSV."
    ),
    (b"PK\3\4", b"PK\5\6", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"): _PACKED,
    (b"PAR1\x15",): "It is a Parquet table. Save it as CSV, and import that.",
}
_TAR = slice(257, 263)
_GRAPH_FILES = {
    "GEXF": ((".gexf",), r"(?:<\?.*?\?>\s*)?<gexf[\s>]", "read_gexf"),
    "GML": ((".gml",), r"(?:(?:Creator|Version)[^\n]*\n\s*){0,2}graph\s*\[", "read_gml"),
    "Pajek": ((".net", ".paj"), r"(?i:\*(?:vertices|network))\s", "read_pajek"),
    "DOT": ((".dot", ".gv"), r"(?:strict )?(?:di)?graph(?: +[\w\"]+)?\s*\{", "nx_pydot.read_dot"),
    "an adjacency list": ((".adjlist",), r"(?!)", "read_adjlist"),
}


def refuse_if_binary(source: Source) -> None:
    """Whatever it is called, and whichever format the caller names."""
    with source.binary() as file:
        start = file.read(_TAR.stop)
    if start.startswith(_OFFICE) and (source.ending in _SPREADSHEETS or b"xl/" in start):
        raise InvalidInputError(_SPREADSHEET)
    if start.startswith(_OFFICE) and source.ending in _DOCUMENTS:
        raise InvalidInputError(_DOCUMENT)
    if start[_TAR] in (b"ustar\0", b"ustar ") and b"\0" in start[: _TAR.start]:
        raise InvalidInputError(_PACKED)
    for marks, remedy in _BY_FIRST_BYTES.items():
        if start.startswith(marks):
            raise InvalidInputError(remedy)


def refuse_if_foreign(source: Source) -> None:
    """For a file that no format recognises."""
    if source.ending in _SPREADSHEETS:
        raise InvalidInputError(f"{_SPREADSHEET} If it is text already, give `format`.")
    for name, (endings, opening, reader) in _GRAPH_FILES.items():
        if source.ending in endings or re.match(opening, source.start[:1000].lstrip()):
            raise InvalidInputError(
                f"It looks like {name}, which is not read. Save it as GraphML, as Gephi can, or in "
                f"Python call graph.from_networkx(networkx.{reader}(path)). If it is something "
                "else, give `format`."
            )
