"""What is overwritten or forgotten must not go on taking room."""

from contextlib import closing

import pytest
from embedders import Hashing
from probes import fact
from workspaces import LARGE, chain, index_files

import ripplegraph
from ripplegraph import config
from ripplegraph.store.opening import open_database


def rows(home, table):
    with closing(open_database(home, config.database_url())) as database, database.read() as reader:
        return reader.run(f"SELECT count(*) FROM {table}")[0][0]


def nearest(graph, query):
    return graph.graph_search("vector", query, max_results=1).results[0].entity_id


def test_the_log_of_edits_stays_short_and_a_reader_that_lags_misses_none(plain, home):
    names = [f"e{n}" for n in range(200)]
    plain.add_entities([{"id": each} for each in (*names, "early")])
    with ripplegraph.open(home, embedder=Hashing()) as lagging:
        assert nearest(lagging, "early") == "early"
        lagging.search_memory_nodes("early")
        plain.add_entities([{"id": "early", "summary": "walrus"}])
        for turn in range(20):
            plain.add_entities([{"id": each, "summary": f"turn{turn}"} for each in names])
        assert rows(home, "revisions") < 1500
        assert nearest(lagging, "walrus") == "early"
        found = lagging.search_memory_nodes("turn19", max_nodes=100).nodes
        assert len(found) == 100
    assert not plain.doctor(dry_run=True).findings


def test_forgetting_clears_the_logs_but_for_what_is_still_to_be_embedded(home):
    with ripplegraph.open(home, embedder=Hashing()) as graph:
        graph.add_entities([{"id": "Ada"}, {"id": "Bob"}])
        memory = graph.remember("Draft").memory.id
        for turn in range(3):
            graph.recall("draft")
            graph.update_memory(memory, content=f"Draft {turn}")
            graph.add_entities([{"id": "Ada", "summary": f"turn {turn}"}])
        assert nearest(graph, "Ada") == "Ada"
        graph.add_entities([{"id": "Bob", "summary": "walrus"}])
        graph.forget(memory=memory)
        counts = [rows(home, each) for each in ("revisions", "passage_revisions", "vectors")]
        assert counts == [1, 0, 2]
        assert nearest(graph, "walrus") == "Bob"
        assert not graph.doctor(dry_run=True).findings


def test_the_index_files_follow_what_is_stored_however_much_was_forgotten(plain, home, tmp_path):
    def size():
        assert plain.search_memory_nodes("kept5").nodes
        return sum(path.stat().st_size for path in index_files(home))

    plain.import_file([chain(tmp_path, "kept")])
    at_first = size()
    for turn in range(5):
        plain.import_file([chain(tmp_path, "passing", 5000)], context="passing")
        plain.add_facts([fact("kept0", "saw", f"turn{turn}")])
        plain.forget(context="passing")
    assert size() < 1.25 * at_first
    assert plain.get_node_edges("kept0").total == 6
    assert not plain.doctor(dry_run=True).findings


def test_forgetting_all_of_a_large_import_leaves_next_to_no_index(plain, home, tmp_path):
    plain.import_file([chain(tmp_path, "passing")], context="passing")
    plain.forget(context="passing")
    assert sum(path.stat().st_size for path in index_files(home)) < 10_000
    with ripplegraph.open(home, embedder="none") as fresh:
        [added] = fresh.add_facts([fact("Ada", "knows", "Bob")]).facts
    assert added.id == f"fact:{LARGE}"
    assert plain.get_node_edges("Ada").facts == [added]
    with pytest.raises(ripplegraph.NotFoundError):
        plain.get_entity_edge("fact:7")


def test_forgotten_entities_do_not_sway_the_scores_of_words(plain):
    plain.add_entities([{"id": "red fox"}, {"id": "red kite of the hills"}, {"id": "fox"}])
    before = plain.search_memory_nodes("red hills").nodes
    plain.add_facts([fact(f"a{n}", "knows", f"b{n}", context="passing") for n in range(50)])
    plain.forget(context="passing")
    assert plain.search_memory_nodes("red hills").nodes == before


@pytest.mark.sqlite
def test_a_writer_cuts_back_a_long_write_ahead_log(plain, home):
    padding = {"padding": "x" * 50_000}
    plain.add_memories([{"content": f"Note {n}", "metadata": padding} for n in range(800)])
    assert (
        (home / "ripplegraph.db-wal").stat().st_size
        < 2**25
        < (home / "ripplegraph.db").stat().st_size
    )
