"""Edge lists and node lists, split by tabs, commas, semicolons or bars."""

from ripplegraph.formats.interface import Format
from ripplegraph.formats.tables.reading import read

CSV = Format(read, endings=(".csv", ".txt", ".psv", ""))
TSV = Format(read, endings=(".tsv", ".tab"))
CSV_NODES = Format(read)
