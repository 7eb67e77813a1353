"""A run through every operation that a server offers, leaving rows in every table."""

from probes import fact

SCHEMA = """
@prefix ex: <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
ex:Oslo rdfs:label "Oslo" ; ex:population 700000 ; ex:twin ex:Graz .
"""
TOPICS = ["storage", "latency", "budget", "hiring", "Åland", "zebra", "Zürich"]
MODES = ("vector", "graph", "hybrid", "pagerank", "multihop", "filtered", "traverse")


def fill(call, folder):
    """`call` takes an operation's name and its arguments, and returns the result as JSON."""
    (path := folder / "cities.ttl").write_text(SCHEMA)
    call("import_file", paths=[str(path)], context="cities")
    call("define_relation", name="founded", exclusive=True)
    people = [
        {"name": "Ada", "type": "person", "summary": "Ada works at Acme.", "aliases": ["A. L."]},
        {"name": "Ada L", "type": "person", "properties": {"team": "storage"}},
        {"name": "Acme", "type": "company", "summary": 'Makes "storage"\t\\N'},
    ]
    call("add_entities", entities=people)
    links = [
        fact(f"n{n % 23}", "links", f"m{n * 7 % 31}", confidence=1 / (1 + n % 3)) for n in range(90)
    ]
    parts = [fact("Ada", "part_of", "Team"), fact("Team", "part_of", "Acme")]
    call("add_facts", facts=[*links, *parts, fact("Ada", "uses", "n1", text="Ada uses storage")])
    notes = [
        {
            "id": f"note{n}",
            "content": f"Notes on {TOPICS[n % 7]} and {TOPICS[n % 5]}, part {n}.",
            "thread": f"thread{n % 3}",
            "occurred_at": f"2024-01-{1 + n % 9:02}",
            "tags": [TOPICS[n % 7], TOPICS[n % 3]],
            "about": ["Ada"] * (n % 4 == 0),
        }
        for n in range(60)
    ]
    call("add_memories", memories=notes)
    move = fact("Ada", "lives_in", "Oslo", valid_at="2020")
    call("remember", id="move", content="Ada moved to Oslo.", facts=[move])
    call("update_memory", id="note1", content="Storage latency doubled.")
    call("create_relation", from_entity="Ada L", to_entity="Acme", relation_type="founded")
    call("discover_transitive_relationships", min_confidence="low")
    call("find_duplicates")
    call("merge_entities", keep="Ada", merge=["Ada L"])
    call("recall", query="storage latency", rerank=False)
    call("pebble_search", start="Ada")


def look(call):
    for name in ("system_status", "list_tags", "export_tag_graph", "list_merges", "list_conflicts"):
        call(name)
    for name in ("relationship_stats", "get_subgraph", "pebble_history", "list_memories"):
        call(name)
    call("list_memories", tags=["storage"], limit=3, offset=1)
    call("get_episode", id="move")
    call("get_episodes_for_entity", node_id="Ada")
    call("get_nodes_and_edges_by_episode", episode_ids=["move"])
    call("recall", query="Ada on the budget", rerank=False)
    call("recall", query="hiring", tags=["storage"], thread="thread0", rerank=False)
    call("get_tag", tag="storage")
    call("get_tag_neighbors", tag="storage")
    call("find_tag_path", source="hiring", target="zebra")
    call("get_entity_node", id="Ada")
    call("search_memory_nodes", query="storage")
    call("search_memory_facts", query="Ada uses")
    for mode in MODES:
        given = {"filtered": {"entity_type": "person"}}.get(mode, {})
        seeds = {} if mode in ("vector", "filtered") else {"seed_entity_ids": ["Ada"]}
        query = {} if mode in ("graph", "traverse") else {"query": "storage"}
        call("graph_search", mode=mode, **given, **seeds, **query)
    call("pebble_search", start="n1", hops=3)
    call("trace", start="Ada")
    call("find_path", source_id="Acme", target_id="m7")
    call("check_fact", source="Ada", relation="lives_in", target="Oslo")
    call("changes", since="2000")
    call("get_node_edges", node_id="Ada")
    call("get_edges_between_nodes", source_id="Ada", target_id="Acme")
    call("complete_name", start="n")


def change(call):
    one, other = (each["id"] for each in call("get_node_edges", node_id="n2")["facts"][:2])
    call("get_entity_edge", id=one)
    call("end_fact", id=one)
    call("retract_fact", id=other)
    finding = {"entity": "Ada", "url": "https://example.org/ada", "text": "Ada likes storage."}
    search = call("pebble_search", start="Ada")["search_id"]
    call("record_discoveries", findings=[finding], search_id=search)
    for name in (
        "consolidate",
        "extract_pattern_relationships",
        "discover_relationships",
        "enrich",
    ):
        call(name)
    call("withdraw_inferred", methods=["transitive"])
    call("unmerge_entities", merge_id=call("list_merges")["merges"][0]["merge_id"])
    call("delete_memory", id="note2")
    for subject in ({"memory": "note3"}, {"entity": "Team"}, {"context": "cities"}):
        call("forget", **subject)


def run(graph, folder):
    """Each operation that was called, with its result. The space is dropped at the end."""
    results = []

    def call(name, /, **arguments):
        results.append((name, graph.call(name, arguments)))
        return results[-1][1]

    fill(call, folder)
    look(call)
    change(call)
    look(call)
    call("drop_space", name=call("system_status")["space"])
    return results
