"""Every format by name, and which one a file has."""

from pathlib import Path
from typing import Literal

from ripplegraph.formats import archive, foreign, rdf, tables
from ripplegraph.formats.graphs import cytoscape, graphml, neo4j_json, node_link
from ripplegraph.formats.interface import Format
from ripplegraph.formats.memories import graphiti, json_lines, markdown, mcp_memory, mem0, tag_graph
from ripplegraph.formats.source import Source, unzipped
from ripplegraph.model.errors import InvalidInputError

ImportFormat = Literal[
    "ripplegraph", "csv", "tsv", "graphml", "node-link", "turtle", "ntriples", "nquads",
    "trig", "rdf-xml", "mcp-memory", "tag-graph", "jsonl", "mem0", "graphiti", "markdown",
    "neo4j-json", "cytoscape",
]  # fmt: skip
ExportFormat = Literal[
    "ripplegraph", "csv", "tsv", "csv-nodes", "graphml", "node-link", "turtle", "ntriples",
    "nquads", "tag-graph",
]  # fmt: skip

# The particular come before the general, since the first to recognise a file reads it.
FORMATS: dict[str, Format] = {
    "ripplegraph": archive.FORMAT,
    "graphml": graphml.FORMAT,
    "neo4j-json": neo4j_json.FORMAT,
    "cytoscape": cytoscape.FORMAT,
    "tag-graph": tag_graph.FORMAT,
    "graphiti": graphiti.FORMAT,
    "mcp-memory": mcp_memory.FORMAT,
    "node-link": node_link.FORMAT,
    "mem0": mem0.FORMAT,
    "jsonl": json_lines.FORMAT,
    "turtle": rdf.TURTLE,
    "ntriples": rdf.NTRIPLES,
    "nquads": rdf.NQUADS,
    "trig": rdf.TRIG,
    "rdf-xml": rdf.RDF_XML,
    "markdown": markdown.FORMAT,
    "csv": tables.CSV,
    "tsv": tables.TSV,
    "csv-nodes": tables.CSV_NODES,
}


def format_of(source: Source, named: str | None) -> str:
    """Unless the caller names it, a file's content tells its format, and else its ending."""
    if not source.is_folder:
        foreign.refuse_if_binary(source)
    if named:
        return named
    by_ending = [name for name, each in FORMATS.items() if source.ending in each.endings]
    if source.is_folder or by_ending == ["markdown"]:
        return "markdown"
    likely = (name for name in by_ending if name != "jsonl")
    recognised = (name for name in (*likely, *FORMATS) if FORMATS[name].recognises(source))
    if found := next(recognised, None):
        return found
    foreign.refuse_if_foreign(source)
    if by_ending:
        return by_ending[0]
    raise InvalidInputError(
        "Its format is not clear from its content or its ending. Give `format`: "
        f"{', '.join(name for name, each in FORMATS.items() if each is not tables.CSV_NODES)}."
    )


def format_to_write(path: Path) -> str:
    """The longest ending wins, so `knowledge_graph.json` is not any `.json`."""
    written = unzipped(path).name.lower()
    endings = {ending: name for name, each in FORMATS.items() for ending in each.written_as}
    if fitting := [ending for ending in endings if written.endswith(ending)]:
        return endings[max(fitting, key=len)]
    raise InvalidInputError(
        f"The ending of {path.name} names no format. Use {', '.join(endings)}, or give `format`."
    )
