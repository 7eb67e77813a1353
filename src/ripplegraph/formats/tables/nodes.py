"""From a row of a node list to an entity."""

from typing import Any

from ripplegraph.formats.records import Node, in_group
from ripplegraph.formats.tables.layout import Layout
from ripplegraph.formats.tables.properties import items_of, listed
from ripplegraph.model.errors import InvalidInputError

_TOTALS = {"total", "totals", "grand total", "sum"}


def reference(layout: Layout, field: str, cell: str) -> str:
    group = layout.headings[layout.fields[field]].group
    return in_group(group, cell) if group else cell


def node_of(layout: Layout, row: dict[str, str], properties: dict[str, Any], line: int) -> Node:
    if row.get("id") == "":
        raise InvalidInputError("The id is empty. Fill it in or remove the row.")
    if row.get("id", "").lower() in _TOTALS and row.get("name") == "":
        raise InvalidInputError("It looks like a row of totals. If it is an entity, name it.")
    labels = items_of(row.get("labels", ""))
    if len(labels) > 1:
        properties.setdefault("labels", labels)
    if labels and row.get("type"):
        properties.setdefault(layout.headings[layout.fields["type"]].name, row["type"])
    aliases = listed(written := row.get("aliases", ""))
    return Node(
        reference(layout, "id", row["id"]) if "id" in row else None,
        row.get("name") or None,
        labels[0] if labels else row.get("type"),
        items_of(written.replace("|", ";")) if aliases is None else aliases,
        row.get("summary"),
        properties,
        context=row.get("context") or None,
        line=line,
    )
