"""Reading a table, and saying how it was read."""

from collections.abc import Iterator

from ripplegraph.formats.dates import AmbiguousDateError
from ripplegraph.formats.graphs.reading import UNDIRECTED
from ripplegraph.formats.records import BadRow, ReadAs, Record, Remark
from ripplegraph.formats.source import Source, read_block
from ripplegraph.formats.spellings import DEFAULT_RELATION, key_of
from ripplegraph.formats.tables import neo4j_csv
from ripplegraph.formats.tables.conventions import AmbiguousNumberError, Conventions
from ripplegraph.formats.tables.edges import Edges
from ripplegraph.formats.tables.headerless import stands_apart
from ripplegraph.formats.tables.heading_words import is_heading_word, words_of
from ripplegraph.formats.tables.headings import TRIPLE
from ripplegraph.formats.tables.layout import DELIMITERS, Layout, find_layout, renamings
from ripplegraph.formats.tables.nodes import node_of
from ripplegraph.formats.tables.properties import Properties
from ripplegraph.formats.tables.rows import Row, filled, rows_of
from ripplegraph.model.errors import InvalidInputError

_OF_NODES = {"nodes", "nodelist", "vertices", "entities"}
_OF_EDGES = {"edges", "edgelist", "links", "relations", "relationships", "rels", "triples", "facts"}


def read(source: Source) -> Iterator[Record]:
    with source.text() as text:
        block = read_block(text)
    if not block.strip():
        return
    columns = source.options.columns or []
    if len(columns) == 1 and ("=" not in columns[0] or columns[0].count("=") > 1):
        # As the messages and the command line write them.
        columns = [each.strip() for each in columns[0].split(",")]
    layout = find_layout(block.split("\n"), columns)
    if not layout.header and not columns and layout.sample and _is_named_as_nodes(source.stem):
        raise InvalidInputError(
            "It has no header. Its name suggests a list of entities, but its rows could be facts. "
            "Add a header, or give `columns` in order: id,name,type or source,relation,target, say."
        )
    for number in layout.skipped:
        yield BadRow(number, "It stands above the header. If it is data, move it below.")
    if neo4j_csv.fits(layout):
        yield from neo4j_csv.read(source, layout)
        return
    yield from _description(layout, source.options.relation)
    yield from _remarks(layout, columns, source.options.relation)
    yield from _records(source, layout)


def _is_named_as_nodes(stem: str) -> bool:
    words = set(words_of(stem))
    return bool(words & _OF_NODES) and not words & _OF_EDGES


def _records(source: Source, layout: Layout) -> Iterator[Record]:
    conventions = Conventions(source, layout)
    edges = Edges(layout, conventions, source.options.relation)
    properties = Properties(layout, conventions)
    has_edges, width = layout.has_edges, len(layout.headings)
    places = [layout.fields[each] for each in (*TRIPLE, "id") if each in layout.fields]
    needed = min(width, 1 + max([1, *places]))
    for row in rows_of(source, layout):
        if not isinstance(row, Row):
            yield row
            continue
        line, cells = row
        try:
            cells = filled(cells, layout, needed)
            fields = {field: cells[at] for field, at in layout.fields.items()}
            if has_edges:
                yield from edges.records(fields, properties.of(cells), line)
            else:
                yield node_of(layout, fields, properties.of(cells), line)
        except (AmbiguousDateError, AmbiguousNumberError) as error:
            raise InvalidInputError(f"Line {line}: {error}") from None
        except InvalidInputError as error:
            yield BadRow(line, str(error))
    if (rest := edges.take()).sources:
        yield rest
    yield from conventions.found
    yield from properties.remarks.values()


def _description(layout: Layout, relation: str) -> Iterator[ReadAs]:
    header = f"its header on line {layout.first_line}" if layout.header else "no header"
    kind = "An edge list" if layout.has_edges else "A node list"
    yield ReadAs(f"{kind} split by {DELIMITERS[layout.delimiter]}, with {header}.")
    places = (
        f"{field} is {repr(layout.header[at][:60]) if layout.header else f'column {at + 1}'}"
        for field, at in sorted(layout.fields.items(), key=lambda each: each[1])
    )
    yield ReadAs(f"Columns: {', '.join(places)}.")
    if layout.has_edges and "relation" not in layout.fields:
        yield ReadAs(f"Every relation is {relation}.")


def _remarks(layout: Layout, columns: list[str], relation: str) -> Iterator[Remark]:
    kept = [
        key
        for key, at in layout.properties().items()
        if layout.values(at) and at not in layout.fields.values() and not layout.headings[at].kind
    ]
    if kept:
        yield Remark(f"These columns became properties: {', '.join(kept)[:300]}.")
    if not layout.header and not columns and "relation" not in layout.fields:
        yield Remark(
            f"It has no header, and was read as {','.join(each.name for each in layout.headings)} "
            "from its first row on. If that is wrong, give `columns`."
        )
    elif not layout.header and _could_have_a_header(layout):
        yield Remark(
            f"Its first row, {layout.delimiter.join(layout.sample[0])[:80]!r}, was read as data. "
            "If it is a header, give `columns`, such as source=Person,target=Firm."
        )
    if layout.header and columns:
        renamed, keys = renamings(columns), set(map(key_of, layout.header))
        if not renamed:
            yield Remark("It has a header, so `columns` was not used. Give name=heading instead.")
        elif unused := [name for key, name in renamed.items() if key not in keys]:
            yield Remark(f"It lacks the heading that `columns` gives for {', '.join(unused)}.")
        elif layout.has_edges and "relation" not in layout.fields and relation == DEFAULT_RELATION:
            yield Remark(
                f"No column is the relation, so each is {relation}. `relation` names another."
            )
    types = [at for at, each in enumerate(layout.headings) if each.key == "type"]
    if layout.has_edges and any("undirected" in map(str.lower, layout.values(at)) for at in types):
        yield UNDIRECTED


def _could_have_a_header(layout: Layout) -> bool:
    """Its first row is made of headings, or is like no other and has no relation's spelling."""
    if len(rows := layout.sample) < 2:
        return False
    cells = [cell for row in rows[1:] for cell in row if cell]
    first = list(filter(None, rows[0]))
    is_odd = (len(rows) > 3 and len(set(cells)) < len(cells)) or all(c[0].isupper() for c in first)
    return all(map(is_heading_word, first)) or (is_odd and stands_apart(rows))
