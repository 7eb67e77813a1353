"""Merged entities are one to every read, and part again with what was theirs."""

import pytest
from probes import counts, fact, outgoing, recalled

import ripplegraph

KEPT = {"id": "k8s", "name": "Kubernetes", "properties": {"tier": 1}}
OTHER = {"id": "kube", "name": "Helmsman", "type": "Tool", "aliases": ["Pilot"]} | {
    "summary": "Schedules containers",
    "properties": {"tier": 2, "licence": "Apache"},
}


@pytest.fixture
def graph(hashed):
    return hashed


@pytest.fixture
def two(graph):
    entities = graph.add_entities([KEPT, OTHER, {"id": "shop"}, {"id": "etcd"}]).entities
    graph.add_facts([fact("shop", "uses", "kube"), fact("k8s", "uses", "etcd")])
    graph.remember("It drains nodes on Fridays.", id="about", about=["kube"], tags=["ops"])
    graph.remember("We upgraded Helmsman at last.", id="mention", tags=["ops"])
    return entities[:2]


@pytest.fixture
def merge(graph, two):
    # The indexes are made first, so that they have to follow the merge.
    assert nodes(graph, "Helmsman")[0] == "kube"
    assert recalled(graph, "Helmsman")
    return graph.merge_entities("Kubernetes", ["Helmsman"]).merge_id


def nodes(graph, query, **options):
    return [node.id for node in graph.search_memory_nodes(query, **options).nodes]


def episodes(graph, entity):
    return {memory.id for memory in graph.get_episodes_for_entity(entity).memories}


def test_a_trace_points_to_a_likely_duplicate_and_finds_its_blocker_after_a_merge(graph):
    graph.add_facts([fact("GP-860", "has_status", "Todo")])
    graph.add_facts([fact("GP-12", "blocks", "GP-860 Rebuild search")])
    before = graph.trace("GP-860", edge_types=["blocks"], direction="in")
    assert not before.nodes
    assert "GP-860 Rebuild search" in " ".join(before.notes)
    graph.merge_entities("GP-860", ["GP-860 Rebuild search"])
    after = graph.trace("GP-860", edge_types=["blocks"], direction="in")
    assert [node.name for node in after.nodes] == ["GP-12"]


def test_nothing_is_merged_unasked(graph):
    names = ["Java", "JavaScript", "Tigran", "Iran"]
    graph.add_entities([{"name": name} for name in names])
    graph.add_entities([{"id": each, "name": "Li Wei"} for each in ("person_1", "person_2")])
    graph.find_duplicates()
    graph.enrich()
    assert [graph.get_entity_node(name).name for name in names] == names
    assert graph.get_entity_node("person_2").id == "person_2"
    assert counts(graph)[0] == 6
    with pytest.raises(ripplegraph.AmbiguousError, match=r"person_1.*person_2"):
        graph.merge_entities("Java", ["Li Wei"])


def test_every_name_leads_to_the_kept_entity_which_fills_its_gaps(graph, merge):
    [whole] = {graph.get_entity_node(each).id for each in ("kube", "helmsman", "Pilot", "k8s")}
    entity = graph.get_entity_node(whole)
    assert (entity.id, entity.name, entity.type) == ("k8s", "Kubernetes", "Tool")
    assert entity.aliases == ["Helmsman", "Pilot"]
    assert entity.properties == {"tier": 1, "licence": "Apache"}
    assert graph.find_path("shop", "etcd").nodes == ["shop", "k8s", "etcd"]


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("vector", {"query": "Helmsman schedules containers"}),
        ("hybrid", {"query": "Helmsman schedules containers"}),
        ("graph", {"seed_entity_ids": ["shop"]}),
        ("pagerank", {"seed_entity_ids": ["shop"]}),
        ("multihop", {"seed_entity_ids": ["shop"]}),
        ("graph", {"seed_entity_ids": ["kube"], "include_seeds": True}),
        ("traverse", {"seed_entity_ids": ["shop"], "pattern": ["uses"]}),
        ("filtered", {"entity_type": "Tool"}),
        ("filtered", {"property_filters": {"licence": "Apache"}}),
    ],
)
def test_each_search_mode_finds_whichever_entity_stands(mode, options, graph, two):
    def found():
        return [each.entity_id for each in graph.graph_search(mode, **options).results]

    before = found()
    assert "kube" in before
    merged = graph.merge_entities("k8s", ["kube"])
    assert "kube" not in found()
    assert found().count("k8s") == 1
    graph.unmerge_entities(merged.merge_id)
    assert found() == before


def test_a_merged_entity_is_neither_counted_nor_found(graph, merge):
    assert counts(graph) == (4, 2)
    stats = graph.relationship_stats()
    assert (stats.entities, stats.components) == (4, 2)
    assert stats.embedding_coverage <= 1
    for query in ("Helmsman", "kube", "schedules containers", "drains nodes on Fridays"):
        found = nodes(graph, query)
        assert (found[0], "kube" in found) == ("k8s", False)
    assert nodes(graph, "containers", entity="Tool") == ["k8s"]
    assert not graph.graph_search("filtered", property_filters={"tier": 2}).results
    assert not graph.find_duplicates().pairs
    alike = graph.discover_relationships(threshold=0).facts
    assert "kube" not in {end for each in alike for end in (each.source, each.target)}


def test_memories_follow_a_merge_and_its_undoing(graph, merge):
    assert episodes(graph, "k8s") == episodes(graph, "kube") == {"about", "mention"}
    assert {"about", "mention"} <= {*recalled(graph, "Kubernetes")}
    linked = graph.get_nodes_and_edges_by_episode(["about"]).nodes
    assert {node.id for node in linked} & {"k8s", "kube"} == {"k8s"}
    graph.unmerge_entities(merge)
    assert (episodes(graph, "k8s"), episodes(graph, "kube")) == (set(), {"about", "mention"})
    assert nodes(graph, "drains nodes on Fridays")[0] == "kube"


def test_what_is_written_during_a_merge_goes_to_the_entity_that_it_named(graph, merge, tmp_path):
    graph.add_entities([{"id": "kube", "properties": {"port": 6443}}])
    graph.add_entities([{"name": "Pilot", "aliases": ["Skipper"]}])
    graph.add_entities([{"id": "k8s", "summary": "An orchestrator"}])
    graph.remember("Uses Calico.", id="later", about=["Helmsman"])
    graph.extract_pattern_relationships()
    (path := tmp_path / "more.csv").write_text("source,relation,target\nkube,uses,runc\n")
    graph.import_file([path])
    whole = graph.get_entity_node("Skipper")
    assert (whole.id, whole.summary, whole.properties["port"]) == ("k8s", "An orchestrator", 6443)
    assert len(outgoing(graph, "k8s")) == 3

    kept, other = graph.unmerge_entities(merge).entities
    assert (kept.summary, kept.aliases, kept.properties) == ("An orchestrator", [], {"tier": 1})
    assert (other.summary, other.aliases) == (OTHER["summary"], ["Pilot", "Skipper"])
    assert other.properties == OTHER["properties"] | {"port": 6443}
    assert "later" in episodes(graph, "kube") - episodes(graph, "k8s")
    assert outgoing(graph, "k8s") == {("uses", "etcd")}
    assert len(outgoing(graph, "kube")) == 2


@pytest.mark.parametrize("way", ["stated", "imported"])
def test_a_fact_given_under_both_ids_stays_with_both(way, graph, merge, tmp_path):
    def write(source):
        if way == "stated":
            return graph.add_facts([fact(source, "needs", "etcd")])
        (path := tmp_path / "needs.csv").write_text(f"source,relation,target\n{source},needs,etcd")
        return graph.import_file([path])

    write("k8s")
    write("kube")
    version = graph.system_status().version
    write("kube")
    assert (graph.system_status().version, counts(graph)[1]) == (version, 3)
    graph.unmerge_entities(merge)
    assert {graph.check_fact(each, "needs", "etcd").status for each in ("k8s", "kube")} == {
        "current"
    }


def test_a_fact_that_replaced_its_duplicate_still_holds_once_they_are_merged(graph):
    graph.add_facts([fact("Shop", "uses", "Postgres", valid_at=2020)])
    graph.add_facts([fact("Shop", "uses", "PostgreSQL", valid_at=2022, replaces="Postgres")])
    merged = graph.merge_entities("PostgreSQL", ["Postgres"])
    [whole] = graph.get_node_edges("Shop").facts
    assert (whole.valid_at[:4], whole.invalid_at, merged.ended) == ("2020", None, [])
    graph.unmerge_entities(merged.merge_id)
    assert graph.check_fact("Shop", "uses", "Postgres").status == "ended"


def test_a_merge_reports_what_it_ends_and_puts_in_conflict(graph):
    values = [("A", "Todo", 2020), ("B", "Doing", 2021), ("C", "Done", 2021)]
    graph.add_facts([fact(name, "has_status", value, valid_at=at) for name, value, at in values])
    merged = graph.merge_entities("A", ["B", "C"])
    assert [each.target_name for each in merged.ended] == ["Todo"]
    assert {each.target_name for each in merged.conflicts} == {"Doing", "Done"}
    parted = graph.unmerge_entities(merged.merge_id)
    assert ([each.target_name for each in parted.reopened], parted.conflicts) == (["Todo"], [])


def test_a_dry_run_of_a_merge_leaves_nothing(graph, two):
    version = graph.system_status().version
    rehearsed = graph.merge_entities("k8s", ["kube"], dry_run=True)
    assert rehearsed.entity.type == "Tool"
    assert graph.system_status().version == version
    graph.add_facts([fact("kube", "uses", "shop")])
    assert [graph.get_entity_node(each.id) for each in two] == two
    assert not graph.find_path("shop", "etcd").found
    assert nodes(graph, "Helmsman")[0] == "kube"
    with pytest.raises(ripplegraph.NotFoundError, match="in force"):
        graph.unmerge_entities(rehearsed.merge_id)


def test_a_tag_or_an_entity_itself_is_not_merged(graph, merge):
    with pytest.raises(ripplegraph.InvalidInputError, match="already one"):
        graph.merge_entities("kube", ["k8s"])
    with pytest.raises(ripplegraph.InvalidInputError, match="tags are not merged"):
        graph.merge_entities("k8s", ["tag:ops"])


def test_an_id_of_its_own_adopts_a_bare_name_that_is_merged(graph):
    graph.add_facts([fact("Acme", "owns", "Mill"), fact("Acme Corp", "owns", "Farm")])
    merged = graph.merge_entities("Acme", ["Acme Corp"])
    graph.add_entities([{"id": "org_2", "name": "Acme Corp"}])
    assert graph.get_entity_node("Acme Corp").name == "Acme"
    graph.unmerge_entities(merged.merge_id)
    assert graph.get_entity_node("Acme Corp").id == "org_2"
    assert [each.target_name for each in graph.get_node_edges("org_2").facts] == ["Farm"]
