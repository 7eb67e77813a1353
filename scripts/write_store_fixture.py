"""Write tests/stores/N.sql and N.json: a small store of the present format, and its answers.

Run it once after adding a migration. The files of earlier formats are never written again.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import ripplegraph
from ripplegraph.store import tokens
from ripplegraph.store.database import migrations
from ripplegraph.store.sqlite.database import SqliteDatabase

STORES = Path(__file__).parent.parent / "tests/stores"
SPACES = ("default", "other")
TURTLE = """
@prefix x: <http://x.example/> .
x:kiln x:burns x:oak; x:degrees 1200 .
"""
_FACT = ("id", "source_name", "relation", "target_name", "valid_at", "invalid_at", "created_at")
_FACT += ("confidence", "episodes")
_ENTITY = ("id", "name", "type", "aliases", "summary", "properties")
_MEMORY = ("id", "content", "thread", "tags", "occurred_at", "created_at")


def fact(source, relation, target, **more):
    return {"source": source, "relation": relation, "target": target, **more}


def fill(home, version):
    with ripplegraph.open(home, "other", embedder="none") as graph:
        graph.add_facts([fact("Ada", "knows", "Noor")])
    with ripplegraph.open(home, embedder="none") as graph:
        ada = {"id": "person_1", "name": "Ada", "type": "Person", "aliases": ["Adèle"]}
        graph.add_entities([ada | {"properties": {"age": 36}, "embedding": [1, 0, 0]}])
        graph.define_relation("owns", inverse="owned_by")
        graph.add_facts([fact("Ada", "lives_in", "Leeds", valid_at=2001)])
        graph.add_facts([fact("Ada", "lives_in", "Porto", valid_at=2010, confidence=0.75)])
        owns, wrong = graph.add_facts(
            [fact("Ada", "owns", "Mill", valid_at=2002), fact("Ada", "knows", "Cy")]
        ).facts
        graph.end_fact(owns.id, invalid_at=2005)
        graph.retract_fact(wrong.id)
        graph.remember(
            "Ada says the app depends on the queue.",
            id="note",
            thread="standup",
            tags=["ops", "Queue"],
            facts=[fact("App", "depends_on", "Queue"), fact("Queue", "depends_on", "Disk")],
        )
        graph.remember("A draft.", id="draft", tags=["ops", "drafts"])
        graph.delete_memory("draft")
        (turtle := home / "kiln.ttl").write_text(TURTLE, "utf-8")
        graph.import_file([turtle])
        if version >= 2:
            graph.add_facts([fact("A. Byron", "knows", "Bo")])
            graph.merge_entities("Ada", ["A. Byron"])
            graph.discover_transitive_relationships(min_confidence="low")
            graph.remember("Prefers tea.", id="tea", about=["Ada"])
        if version >= 4:
            graph.remember("Zed hides.", context="leak", facts=[fact("Zed", "hides_in", "Porto")])
            graph.add_facts(
                [fact("Ada", "visits", "Oslo", context=each) for each in ("leak", "log")]
            )
            graph.forget(context="leak")
    if version >= 3:
        with closing(SqliteDatabase(home)) as database:
            for name in ("reader", "former"):
                tokens.create(database, tokens.Grant(name, ["other"], can_write=False))
            tokens.revoke(database, "former")


def answers(home):
    """Only fields that every version has, so that a new field changes no fixture."""

    def only(fields, items):
        return [{field: each[field] for field in fields} for each in items]

    def edges(node, **filters):
        return only(_FACT, graph.call("get_node_edges", {"node_id": node, **filters})["facts"])

    found = {}
    for space in SPACES:
        with ripplegraph.open(home, space, embedder="none") as graph:
            found[space] = {
                "status": only(("entities", "facts", "memories"), [graph.call("system_status")]),
                "entity": only(_ENTITY, [graph.call("get_entity_node", {"id": "Ada"})]),
                "now": edges("Ada"),
                "in 2003": edges("Ada", as_of="2003"),
                "ever": edges("Ada", include_invalidated=True),
                "memories": only(_MEMORY, graph.call("list_memories")["items"]),
                "recalled": [each.memory.id for each in graph.recall("queue").results],
            }
    with ripplegraph.open(home, embedder="none") as graph:
        nearest = graph.call("graph_search", {"mode": "vector", "query_embedding": [1, 0, 0]})
        return found | {
            "imported": edges("x:kiln"),
            "dependencies": edges("App", edge_type="depends_on"),
            "tags": edges("tag:ops"),
            "nearest": [each["entity_id"] for each in nearest["results"]],
        }


if __name__ == "__main__":
    version = len(migrations("main"))
    with TemporaryDirectory() as folder:
        fill(home := Path(folder), version)
        with closing(sqlite3.connect(home / "ripplegraph.db")) as connection:
            lines = ["PRAGMA page_size = 8192;", f"PRAGMA user_version = {version};"]
            lines += connection.iterdump()
        answered = json.dumps(answers(home), indent=1, ensure_ascii=False)
    STORES.mkdir(exist_ok=True)
    for ending, text in {"sql": "\n".join(lines), "json": answered}.items():
        with (STORES / f"{version}.{ending}").open("x", encoding="utf-8") as file:
            print(text, file=file)
