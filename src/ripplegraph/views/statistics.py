"""How rich a graph is."""

from collections.abc import Iterator

from ripplegraph.model.names import local_name
from ripplegraph.views.output import Line
from ripplegraph.views.text import Json, counted

_RELATIONS_SHOWN = 20
_BAR = 24


def relationship_stats(result: Json) -> Iterator[Line]:
    entities = counted(result["entities"], "entity")
    yield [(f"{entities}, {counted(result['facts'], 'fact')}", "bold")]
    most, largest = result["most_facts_of_one_entity"], result["largest_component"]
    rows = {
        "by method": _tally(result["by_method"]),
        "by confidence": _tally(result["by_confidence"]),
        "facts per entity": f"{result['facts_per_entity']:,.2f}, at most {most:,}",
        "components": f"{result['components']:,}, the largest of {largest:,}",
        "isolated": f"{result['isolated_entities']:,}",
        "with vectors": f"{result['embedding_coverage']:.0%}",
    }
    for label, value in rows.items():
        if value:
            yield [(f"  {label:<18}", "dim"), value]
    shown = [(local_name(name), count) for name, count in result["by_relation"].items()]
    if not (shown := shown[:_RELATIONS_SHOWN]):
        return
    yield [(counted(result["relation_types"], "relation"), "bold")]
    width, top = max(len(name) for name, _ in shown), shown[0][1]
    for name, count in shown:
        bar = "█" * max(round(_BAR * count / top), 1)
        yield [f"  {name:<{width}}  {count:>{len(f'{top:,}')},}  ", (bar, "green")]
    if rest := result["relation_types"] - len(shown):
        yield [(f"  and {rest:,} more; see --json", "dim")]


def _tally(counts: dict[str, int]) -> str:
    return " · ".join(f"{name} {count:,}" for name, count in counts.items() if count)
