"""Tags, with how many memories carry each, and each two together."""

from collections.abc import Iterator
from itertools import pairwise

from ripplegraph.views.output import Line, paging
from ripplegraph.views.text import Json, counted

_SHOWN = 20


def list_tags(result: Json) -> Iterator[Line]:
    yield from map(_tag, result["tags"])
    if not result["total"]:
        yield ["No tags."]
    yield from paging(len(result["tags"]), result["total"])


def get_tag(tag: Json) -> Iterator[Line]:
    yield _tag(tag)
    yield from (["  ", identifier] for identifier in tag["memory_ids"])
    if (rest := tag["weight"] - len(tag["memory_ids"])) > 0:
        yield [(f"  {rest:,} more; see list-memories --tags", "dim")]


def get_tag_neighbors(result: Json) -> Iterator[Line]:
    """Each tag after the first, with its strongest link to a tag that is one step nearer."""
    start, *others = result["nodes"]
    yield _tag(start)
    labels, links = _labels(result), _links(result)
    depths = {start["id"]: 0}
    for tag in others:
        nearer = [(depths[one], -n, one) for one, n in links[tag["id"]].items() if one in depths]
        if not nearer:  # Its edges were left out.
            yield ["  ", *_tag(tag)]
            continue
        depth, less, origin = min(nearer)
        depths[tag["id"]] = depth + 1
        yield ["  ", *_tag(tag), (f" · {-less:,.0f} with {labels[origin]}", "green")]
    if result["nodes_total"] == 1:
        yield ["  No other tag occurs with it."]


def find_tag_path(result: Json) -> Iterator[Line]:
    if not result["paths"]:
        yield [("No path.", "bold")]
        return
    [path], labels, links = result["paths"], _labels(result), _links(result)
    line: Line = [(labels[path[0]], "bold")]
    for one, other in pairwise(path):
        line += [(f" ─{links[one][other]:,.0f}─ ", "green"), (labels[other], "bold")]
    yield [*line, (f"   {counted(len(path) - 1, 'step')}", "dim")]


def export_tag_graph(result: Json) -> Iterator[Line]:
    nodes, edges, labels = result["nodes"], result["edges"], _labels(result)
    yield [(counted(result["nodes_total"], "tag"), "bold")]
    yield from (["  ", *_tag(tag)] for tag in nodes[:_SHOWN])
    yield [(counted(result["edges_total"], "edge"), "bold")]
    for edge in edges[:_SHOWN]:
        link = (f" ─{edge['weight']:,.0f}─ ", "green")
        yield ["  ", labels[edge["source"]], link, labels[edge["target"]]]
    if max(len(nodes), len(edges)) > _SHOWN:
        yield [(f"These are the {_SHOWN} weightiest; --json prints the export.", "dim")]


def consolidate(result: Json) -> Iterator[Line]:
    tagged, listed = result["tagged"], list(result["tags"].items())[:_SHOWN]
    if tagged:
        yield [(f"Gave automatic tags to {counted(tagged, 'memory')}", "bold")]
    else:
        yield ["Nothing was tagged."]
    for identifier, tags in listed:
        yield [(f"  {identifier}  ", "dim"), ", ".join(tags)]
    if rest := tagged - len(listed):
        yield [(f"  and {rest:,} more", "dim")]
    if result["pending"]:
        yield [(f"{result['pending']:,} still to do; run it again.", "yellow")]


def _tag(tag: Json) -> Line:
    about = f"  {' '.join(tag['description'].split())}" if tag["description"] else ""
    count = counted(tag["weight"], "memory")
    return [(tag["label"], "bold"), (f"  {count}", "dim"), about]


def _labels(graph: Json) -> dict[str, str]:
    return {tag["id"]: tag["label"] for tag in graph["nodes"]}


def _links(graph: Json) -> dict[str, dict[str, float]]:
    links: dict[str, dict[str, float]] = {tag["id"]: {} for tag in graph["nodes"]}
    for edge in graph["edges"]:
        one, other = edge["source"], edge["target"]
        links[one][other] = links[other][one] = edge["weight"]
    return links
