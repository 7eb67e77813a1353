"""GraphML, as networkx, igraph, Gephi, yEd, Neo4j, TinkerPop and LightRAG write it."""

import re

from ripplegraph.formats.graphs.graphml.reading import elements
from ripplegraph.formats.graphs.graphml.writing import write
from ripplegraph.formats.graphs.reading import records
from ripplegraph.formats.interface import Format

_OPENING = re.compile(r"(?s)(?>\s+|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?(?:\w+:)?graphml[\s/>]")

FORMAT = Format(
    lambda source: records(source, elements),
    recognises=lambda source: bool(_OPENING.match(source.start)),
    endings=(".graphml", ".graphmlz"),
    write=write,
    written_as=(".graphml",),
    media_type="application/graphml+xml",
)
