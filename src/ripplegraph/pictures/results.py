"""A drawing of each operation's result, by a function of the operation's name."""

from collections import Counter
from itertools import pairwise

from ripplegraph.model.names import local_name
from ripplegraph.pictures.drawing import Drawing, Edge, Node, Role
from ripplegraph.pictures.lettering import shortened
from ripplegraph.views.facts import INFERRED, dates, marks
from ripplegraph.views.text import Json, counted

_NAME_IN_TITLE = 60


def pebble_search(arguments: Json, result: Json) -> Drawing:
    start, found = result["start_node"], result["dense_nodes"]
    nodes = {start: Node(start, result["start_label"], 0, "start")}
    edges: list[Edge] = []
    for each in found:
        steps = zip(each["path"], each["path_steps"], strict=False)
        for level, (before, step) in enumerate(steps, 1):
            nodes.setdefault(step["uri"], Node(step["uri"], step["label"], level, "passed"))
            ends = (before, step["uri"])
            source, target = ends if step["direction"] == "outgoing" else ends[::-1]
            edges.append(Edge(source, local_name(step["predicate"]), target))
        density = each["density"]
        amount = counted(density, "fact") if isinstance(density, int) else f"density {density:,.2f}"
        nodes[each["uri"]] = Node(
            each["uri"],
            each["label"],
            each["hop_distance"],
            "found",
            f"No. {each['rank']} · {amount}",
            density / (found[0]["density"] or 1),
        )
    first, last = result["min_hops"], result["hops"]
    rings = f"Ring {last}" if first == last else f"Rings {first} to {last}"
    notes = result["notes"]
    if edges and (arguments.get("include_invalidated") or arguments.get("methods")):
        notes = [*notes, "Facts that have ended or were inferred are not marked in this picture."]
    title = f"{rings} around {_brief(result['start_label'])}{_when(arguments)}"
    return Drawing(
        title, "rings", _told_apart(list(nodes.values())), list(dict.fromkeys(edges)), notes
    )


def trace(arguments: Json, result: Json) -> Drawing:
    start, cycles = result["start"], result["cycles"]
    name = _names(result)[start] if result["facts"] else arguments["start"]
    nodes = [Node(start, name, 0, "start")]
    for each in result["nodes"]:
        role: Role = "cycle" if each["in_cycle"] else "found"
        nodes.append(Node(each["id"], each["name"], each["depth"], role))
    steps = {frozenset(step) for cycle in cycles for step in pairwise([*cycle, cycle[0]])}
    edges = []
    for number, edge in enumerate(map(_edge, result["facts"])):
        is_in_cycle = frozenset((edge.source, edge.target)) in steps
        is_cross_link = number >= len(result["nodes"]) and not is_in_cycle
        edges.append(edge._replace(is_in_cycle=is_in_cycle, is_cross_link=is_cross_link))
    reached = counted(result["total"], "entity") if result["total"] else "nothing"
    way = "back from" if arguments.get("direction") == "in" else "from"
    title = f"Trace {way} {_brief(name)}{_when(arguments)}: {reached} reached"
    if cycles:
        title += f", {counted(len(cycles), 'cycle')} (in red)"
    return Drawing(title, "layers", _told_apart(nodes), edges, result["notes"])


def find_path(arguments: Json, result: Json) -> Drawing:
    names, stops = _names(result), result["nodes"]
    if not stops:
        # The result names neither end, so they are shown as they were asked for.
        stops = [arguments["source_id"], arguments["target_id"]]
    elif len(stops) == 1:
        names = {stops[0]: arguments["source_id"]}
    nodes = []
    for level, stop in enumerate(stops):
        role: Role = "hub" if stop in result["via_hubs"] else "passed"
        if level in (0, len(stops) - 1):
            role = "found" if level else "start"
        nodes.append(Node(stop, names.get(stop, stop), level, role, "hub" * (role == "hub")))
    ends = f"from {_brief(nodes[0].name)} to {_brief(nodes[-1].name)}{_when(arguments)}"
    steps = counted(len(result["facts"]), "step")
    title = f"Path {ends}: {steps}" if result["found"] else f"No path {ends}"
    edges = [_edge(fact) for fact in result["facts"]]
    return Drawing(title, "chain", _told_apart(nodes), edges, result["notes"])


def _edge(fact: Json) -> Edge:
    is_inferred = fact["method"] in INFERRED
    return Edge(
        fact["source"],
        local_name(fact["relation"]),
        fact["target"],
        (*marks(fact), *["inferred"] * is_inferred),
        dates(fact),
        holds=fact["current"],
        is_inferred=is_inferred,
    )


def _names(result: Json) -> dict[str, str]:
    ends = ("source", "target")
    return {fact[end]: fact[f"{end}_name"] for fact in result["facts"] for end in ends}


def _told_apart(nodes: list[Node]) -> list[Node]:
    """Namesakes get their ids."""
    bearers = Counter(node.name for node in nodes)
    return [
        node._replace(caption=" · ".join(filter(None, (node.caption, node.id))))
        if bearers[node.name] > 1
        else node
        for node in nodes
    ]


def _brief(name: str) -> str:
    return shortened(name, _NAME_IN_TITLE)


def _when(arguments: Json) -> str:
    clocks = (("as of", arguments.get("as_of")), ("as known at", arguments.get("known_at")))
    return "".join(f", {words} {moment}" for words, moment in clocks if moment)
