import json
import re

import pytest
from probes import fact

pytestmark = pytest.mark.usefixtures("no_embedder")

NOTES = [
    {"id": "ship", "content": "We ship on Tuesdays.", "tags": ["Release", "Docker"]}
    | {"author": "Ada", "title": "Rhythm", "occurred_at": "2024-03-05"},
    {"id": "image", "content": "Images are slim.", "tags": ["docker", "Alpine"]}
    | {"occurred_at": "2024-03-06"},
    {"id": "tea", "content": "Bo drinks oolong.", "tags": ["tea"], "occurred_at": "2024-03-07"},
]


@pytest.fixture
def notes(graph):
    graph.add_memories(NOTES)


def test_a_recall_shows_results_then_related_memories_then_facts(run, graph, notes):
    graph.add_facts([fact("Shop", "ships_on", "Tuesdays", text="The shop ships on Tuesdays")])
    shown = run("recall 'ship on Tuesdays' --top-k 1")
    assert re.sub(r"[01]\.\d{3}|fact:\d+", "#", shown).replace(", graph", "").splitlines() == [
        "  1  2024-03-05 · Ada · Rhythm  ship  #  by keyword",
        "     We ship on Tuesdays.",
        "     tags: Release, Docker",
        "     There are more; see --top-k",
        "",
        "Related",
        "  ·  2024-03-06  image",
        "     Images are slim.",
        "     Is tagged Docker, like ship.",
        "",
        "Facts",
        "     Shop ─ships_on→ Tuesdays  #",
        "       “The shop ships on Tuesdays”",
    ]


def test_a_weak_match_is_said_before_the_results(run, notes):
    assert run("recall 'slim zebras juggle purple marimbas'").startswith("Weak matches only\n  1")
    assert "Weak" not in run("recall slim")
    assert run("recall zebra") == "Nothing matches. Try other words.\n"


def test_a_long_memory_shows_the_part_that_matched(run, graph):
    filler = "Nothing much went on that day. " * 300
    graph.remember(f"{filler}The key is under the flowerpot. {filler}")
    text = run("recall flowerpot").splitlines()[1].strip()
    assert (text[0], text[-1], "under the flowerpot" in text) == ("…", "…", True)
    assert len(text) < 1600
    assert "(cut)" in run("recall flowerpot --max-tokens 20")
    assert len(run("list-memories")) < 400


def test_automatic_tags_are_marked_wherever_a_memory_is_shown(run, graph, notes):
    graph.remember("The Docker daemon hung.", id="hung")
    assert re.match(r"Gave automatic tags to 1 memory\n  hung  docker", run("consolidate"), re.I)
    for line in ("recall daemon", "list-memories", "get-episode hung", "update-memory hung"):
        assert run(line).count("automatic tags: ") == 1


def test_deleting_a_memory_shows_what_became_of_its_facts(run, graph):
    for city, year in (("Oslo", "2020"), ("Rome", "2022")):
        graph.remember(city, id=city, occurred_at=year, facts=[fact("Ada", "lives_in", city)])
    assert re.fullmatch(
        r"Deleted  Rome\nRetracted\n  Ada ─lives_in→ Rome.*\nReopened\n  Ada ─lives_in→ Oslo.*\n",
        run("delete-memory Rome"),
    )


BATCH = [NOTES[0], {"id": "tea", "content": "Sencha"}, {"id": "n", "content": "New", "about": "Cy"}]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("recall docker --top-k 1", "There are more; see --top-k"),
        ("list-memories --limit 1", "2024-03-07  tea\n  Bo drinks oolong.\n  tags: tea\n1 of 3;"),
        ("list-memories --tags coffee", "No memories.\nNo memory has the tag 'coffee'."),
        (
            f"add-memories '{json.dumps(BATCH)}'",
            "Added 1 memory, 1 updated, 1 already stored\n  ship · tea · n\n1 new entity  Cy",
        ),
        ("add-memories []", "Added 0 memories\n"),
        ("update-memory tea --title Cup --clear tags", "Updated\n2024-03-07 · Cup  tea\n  Bo"),
        ("list-tags --limit 2", "Docker  2 memories\nAlpine  1 memory\n2 of 4; see --offset"),
        ("list-tags --query coffee", "No tags."),
        ("get-tag DOCKER --max-memory-ids 1", "Docker  2 memories\n  image\n  1 more; see"),
        (
            "get-tag-neighbors release --depth 2",
            "Release  1 memory\n  Docker  2 memories · 1 with Release\n"
            "  Alpine  1 memory · 1 with Docker\n",
        ),
        ("get-tag-neighbors tea", "No other tag occurs with it."),
        ("find-tag-path alpine release", "Alpine ─1─ Docker ─1─ Release   2 steps"),
        ("find-tag-path tea tea", "tea   0 steps"),
        ("find-tag-path tea docker", "No path."),
        ("export-tag-graph", "4 tags\n  Docker  2 memories\n"),
        ("export-tag-graph", "2 edges\n  Release ─1─ Docker\n"),
        ("consolidate", "Nothing was tagged."),
    ],
)
def test_each_view_shows_its_answer(run, notes, line, shown):
    assert shown in run(line)


def test_a_large_tag_graph_is_summed_up_and_points_to_json(run, graph):
    graph.remember("Everything", tags=[f"t{n}" for n in range(100)])
    lines = run("export-tag-graph").splitlines()
    assert (lines[0], "--json" in lines[-1], len(lines) < 50) == ("100 tags", True, True)
    assert run("get-tag-neighbors t99").count("memory") == 100


@pytest.mark.parametrize(
    "line",
    [
        "recall odd",
        "list-memories",
        "update-memory m",
        "list-tags",
        "get-tag-neighbors plain",
        "export-tag-graph",
    ],
)
def test_markup_and_escape_codes_in_memories_and_tags_stay_text(run, graph, line):
    odd = "odd [bold]x[/red] \x1b[2J"
    graph.remember(odd, id="m", title=odd, author=odd, tags=[odd, "plain"])
    assert r"odd [bold]x[/red] \x1b[2J" in (shown := run(line))
    assert "\x1b" not in shown
