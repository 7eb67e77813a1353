"""Rings, and the history of searches for them."""

from collections.abc import Iterator

from rich.cells import cell_len

from ripplegraph.views.findings import best_found, imported
from ripplegraph.views.output import Line, steps
from ripplegraph.views.text import Json, and_more, counted, short_time

_BAR_WIDTH = 16
_NEIGHBOURS_SHOWN = 3


def pebble_search(result: Json) -> Iterator[Line]:
    nodes, first, last = result["dense_nodes"], result["min_hops"], result["hops"]
    ring = f"ring {last}" if first == last else f"rings {first} to {last}"
    explored = counted(result["nodes_explored"], "entity")
    yield [
        ("◎ ", "cyan"),
        (result["start_label"], "bold"),
        f", {ring}",
        (f"   {explored} explored in {result['execution_time_ms']:.1f} ms", "dim"),
    ]
    yield []
    width = min(max((cell_len(node["label"]) for node in nodes), default=0), 48)
    for node in nodes:
        filled = max(1, round(_BAR_WIDTH * node["density"] / (nodes[0]["density"] or 1)))
        density = node["density"]
        yield [
            (f"{node['rank']:>3}  ", "dim"),
            (node["label"], "bold"),
            " " * (2 + max(0, width - cell_len(node["label"]))),
            ("█" * filled, "cyan"),
            f" {counted(density, 'fact') if isinstance(density, int) else f'{density:,.2f}'}",
            ("" if first == last else f", ring {node['hop_distance']}", "dim"),
        ]
        if node["path_steps"]:
            yield ["     ", result["start_label"], *steps(node["path_steps"])]
        if neighbours := node["neighbors"]:
            names = list(dict.fromkeys(each["label"] for each in neighbours))[:_NEIGHBOURS_SHOWN]
            rest = node["neighbors_total"] - sum(each["label"] in names for each in neighbours)
            yield [(f"     near {' · '.join(names)}{and_more(rest)}", "dim")]
        if research := node["web_research"]:
            yield [(f"     try {research['modality_used']}: ", "dim"), research["dynamic"]["query"]]
            if research["live"]:
                yield from (["     ", *line] for line in best_found(research["live"]["findings"]))
    yield from _clusters(result)
    if result["imported"]:
        yield from ([], imported(result["imported"]))


def _clusters(result: Json) -> Iterator[Line]:
    names = {node["uri"]: node["label"] for node in result["dense_nodes"]}
    groups = [(each["label"], each["members"]) for each in result["clusters"]]
    alone = [members[0] for _, members in groups if len(members) == 1]
    groups = [group for group in groups if len(group[1]) > 1]
    if alone:
        groups.append(("In no group", alone))
    if groups:
        yield []
    for label, members in groups:
        yield [("  ● ", "cyan"), (label, "bold")]
        yield ["     ", " · ".join(names.get(member, member) for member in members)]


def pebble_history(result: Json) -> Iterator[Line]:
    for search in result["searches"]:
        names = " · ".join(each["label"] for each in search["discoveries"][:3]) or "nothing"
        yield [
            (short_time(search["searched_at"]) + "  ", "dim"),
            (search["start_label"], "bold"),
            f", ring {search['hops']}: {names}",
            (f"  {search['search_id']}", "dim"),
        ]
        for each in search["findings"]:
            yield [f"  {', '.join(each['about'])}: ", each["url"], (f"  {each['memory']}", "dim")]
    yield [(f"{len(result['searches'])} of {counted(result['total'], 'search')}", "dim")]
