"""Results, for people."""

import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

from rich.console import Console
from rich.text import Text

from ripplegraph.cli.text import Json, counted, printable, short_time
from ripplegraph.model.names import local_name
from ripplegraph.model.shapes import Fact

Piece = str | tuple[str, str]
"""Text, or text and its style."""
Line = list[Piece]

_BAR_WIDTH = 16
_NEIGHBOURS_SHOWN = 3
_PROBLEMS_SHOWN = 20


def show(operation: str, result: Json) -> None:
    notes = [[(note, "yellow")] for note in result.get("notes", ())]
    _print([*_VIEWS.get(operation, _outline)(result), *notes])


def show_question(question: str, command: str) -> None:
    _print([[], [(question, "bold magenta")], [(f"$ {command}", "dim")], []])


def _print(lines: list[Any]) -> None:
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    text = Text()
    for line in lines:
        for piece in line:
            words, style = (piece, None) if isinstance(piece, str) else piece
            text.append(printable(words), style)
        text.append("\n")
    Console(soft_wrap=True).print(text, end="")


def _pebble(result: Json) -> Iterator[Line]:
    nodes, first, last = result["dense_nodes"], result["min_hops"], result["hops"]
    ring = f"ring {last}" if first == last else f"rings {first} to {last}"
    explored = counted(result["nodes_explored"], "entity", "entities")
    yield [
        ("◎ ", "cyan"),
        (result["start_label"], "bold"),
        f", {ring}",
        (f"   {explored} explored in {result['execution_time_ms']:.1f} ms", "dim"),
    ]
    yield []
    width = min(max((Text(node["label"]).cell_len for node in nodes), default=0), 48)
    for node in nodes:
        filled = max(1, round(_BAR_WIDTH * node["density"] / (nodes[0]["density"] or 1)))
        density = node["density"]
        yield [
            (f"{node['rank']:>3}  ", "dim"),
            (node["label"], "bold"),
            " " * (2 + max(0, width - Text(node["label"]).cell_len)),
            ("█" * filled, "cyan"),
            f" {counted(density, 'fact') if isinstance(density, int) else f'{density:,.2f}'}",
            ("" if first == last else f", ring {node['hop_distance']}", "dim"),
        ]
        if node["path_steps"]:
            yield ["     ", result["start_label"], *_steps(node["path_steps"])]
        if neighbours := node["neighbors"]:
            names = list(dict.fromkeys(each["label"] for each in neighbours))[:_NEIGHBOURS_SHOWN]
            rest = node["neighbors_total"] - sum(each["label"] in names for each in neighbours)
            more = f" and {rest:,} more" if rest else ""
            yield [(f"     near {' · '.join(names)}{more}", "dim")]


def _steps(steps: list[Json]) -> Iterator[Piece]:
    for step in steps:
        yield _arrow(step["predicate"], forwards=step["direction"] == "outgoing")
        yield step["label"]


def _arrow(relation: str, *, forwards: bool = True) -> Piece:
    name = local_name(relation)
    return (f" ─{name}→ " if forwards else f" ←{name}─ ", "green")


def _history(result: Json) -> Iterator[Line]:
    for search in result["searches"]:
        found = " · ".join(each["label"] for each in search["discoveries"][:3]) or "nothing"
        yield [
            (short_time(search["searched_at"]) + "  ", "dim"),
            (search["start_label"], "bold"),
            f", ring {search['hops']}: {found}",
        ]
    yield [
        (f"{len(result['searches'])} of {counted(result['total'], 'search', 'searches')}", "dim")
    ]


def _import(result: Json) -> Iterator[Line]:
    facts = counted(result["facts"], "fact")
    entities = counted(result["entities"], "entity", "entities")
    yield [
        "Imported ",
        (f"{facts} and {entities}", "bold"),
        (f" in {result['seconds']:.1f} s", "dim"),
    ]
    if result["contexts"]:
        yield [f"Contexts: {', '.join(result['contexts'])}"]
    if result["already_known"]:
        yield [f"Repeated or already known: {counted(result['already_known'], 'row')}"]
    if total := result["problems_total"]:
        yield [(f"{counted(total, 'problem')}:", "bold yellow")]
    for problem in result["problems"][:_PROBLEMS_SHOWN]:
        place = "".join(f"{part}:" for part in (problem["file"], problem["line"]) if part)
        yield ["  ", (place and place + " ", "yellow"), problem["message"]]
    if total > _PROBLEMS_SHOWN:
        yield [(f"  and {total - _PROBLEMS_SHOWN:,} more; --json lists up to 100", "dim")]


def _outline(result: Json, indent: str = "") -> Iterator[Line]:
    """Any result, field by field, with what is empty left out."""
    shown = {key: value for key, value in result.items() if value not in (None, [], {})}
    if not indent:
        shown.pop("notes", None)
    width = max(map(len, shown), default=0)
    for key, value in shown.items():
        label = (f"{indent}{key:<{width}}  ", "dim")
        if isinstance(value, list) and all(isinstance(each, dict) for each in value):
            yield [label]
            yield from (["  " + indent, *_item(each)] for each in value)
        elif isinstance(value, dict) and not _is_fact(value):
            yield [label]
            yield from _outline(value, indent + "  ")
        elif not (key.endswith("_total") and value == len(result.get(key[:-6], ()))):
            yield [label, *_item(value)]


def _item(value: Any) -> Line:
    if isinstance(value, dict):
        if _is_fact(value):
            return _fact(value)
        if value.keys() >= {"id", "name", "type"}:
            return [(value["name"], "bold"), (f"  {value['id']}  {value['type'] or ''}", "dim")]
        return [json.dumps(value, ensure_ascii=False)]
    if isinstance(value, list):
        return [", ".join(map(str, value))]
    return [f"{value:,}" if type(value) is int else str(value)]


def _is_fact(value: Json) -> bool:
    return value.keys() >= Fact.model_fields.keys()


def _fact(fact: Json) -> Line:
    bounds = (("from", fact["valid_at"]), ("until", fact["invalid_at"]))
    dates = "".join(f" {word} {short_time(moment)}" for word, moment in bounds if moment)
    marks = [mark for mark in ("conflict", "retracted") if fact[mark]]
    if not fact["current"] and not fact["retracted"]:
        marks.append("not current")
    return [
        fact["source_name"],
        _arrow(fact["relation"]),
        fact["target_name"],
        (f" {dates}  {fact['id']}", "dim"),
        ("".join(f"  {mark}" for mark in marks), "yellow"),
    ]


_VIEWS: dict[str, Callable[[Json], Iterator[Line]]] = {
    "pebble_search": _pebble,
    "pebble_history": _history,
    "import_file": _import,
}
