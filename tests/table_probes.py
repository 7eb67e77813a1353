"""Putting a table into a graph, and looking at all that the graph then holds."""

import csv
import json


def import_text(graph, folder, content, name="facts.csv", **options):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return graph.import_file([folder / name], **options)


def held(graph, folder):
    """The entities by id, and the facts of all times in order of their ends and dates."""
    graph.export_file(folder / "held.json")
    ids = [each["id"] for each in json.loads((folder / "held.json").read_bytes())["nodes"]]
    pages = (graph.get_node_edges(each, limit=1000, include_invalidated=True) for each in ids)
    facts = {each.id: each.model_dump() for page in pages for each in page.facts}
    return {each: graph.get_entity_node(each).model_dump() for each in ids}, sorted(
        facts.values(), key=lambda f: (f["source"], f["target"], f["relation"], f["valid_at"] or "")
    )


def table_at(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))
