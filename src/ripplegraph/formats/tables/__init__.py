"""Edge lists and node lists, split by tabs, commas, semicolons, bars or spaces."""

from functools import partial

from ripplegraph.formats.interface import Format
from ripplegraph.formats.tables.reading import read
from ripplegraph.formats.tables.writing import write_entities, write_facts

CSV = Format(
    read,
    endings=(".csv", ".txt", ".psv", ".edges", ".edgelist", ""),
    write=partial(write_facts, delimiter=","),
    written_as=(".csv",),
    media_type="text/csv",
)
TSV = Format(
    read,
    endings=(".tsv", ".tab"),
    write=partial(write_facts, delimiter="\t"),
    written_as=(".tsv",),
    media_type="text/tab-separated-values",
)
CSV_NODES = Format(read, write=write_entities, written_as=("nodes.csv",), media_type="text/csv")
