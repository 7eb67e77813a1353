import os
import random
import re
import subprocess
from html.parser import HTMLParser
from itertools import combinations, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from picture_readers import READERS, Rectangle, course, groups, points_in, read_svg
from probes import COMMAND, fact

from ripplegraph.cli.main import main

every_format = pytest.mark.parametrize("format", READERS)

AWKWARD = [
    *('say "hi"', "it's", "back\\slash\\", "\\N \\G \\l \\n", '\\"', "a|b", "{a}", "[a](b)"),
    *("<b>bold</b>", "</svg><script>", "<br>", "]]>", "<!--", "&amp; &#35; &", "a --> b", "x;"),
    *("end", "graph", "subgraph x", "direction TB", "style a:#b;", "n0", "heading", "---", "o"),
    *("C#", "#35;", "#quot;", "%% gone", "%%{init: {}}%%", "`code`", "**a** _b_", "__init__"),
    *("1. one", "- dash", "$$x^2$$", "fa:fa-car", "www.example.org", "ﬂ°amp¶ß", "@{ a: b }"),
    *("東京都", "שלום (1)", "جامعة", "👩‍👩‍👧 🎉", "Zoë"),
]
SPELT_OUT = {
    "two\nlines\r\nor three": "two\nlines\nor three",
    "a\ttab": "a tab",
    "\x1b[0m\x07\x7f": r"\x1b[0m\x07\x7f",
    "a\u202eb\uffff": r"a\u202eb\uffff",
    "a\rb\x85c": r"a\rb\x85c",
}


@pytest.fixture
def draw(capsys):
    def draw(format, *words):
        assert main([*words, "--format", format]) == 0
        return capsys.readouterr().out

    return draw


@pytest.fixture
def show(draw):
    return lambda format, *words: READERS[format](draw(format, *words))


def flat(text):
    return " ".join(text.split())


def solid(text):
    return "".join(text.split())


def first_lines(arrows):
    return sorted(tuple(part.split("\n")[0] for part in arrow) for arrow in arrows)


def add_chain(graph, names):
    graph.add_entities([{"id": f"e{at}", "name": name} for at, name in enumerate(names)])
    graph.add_facts([fact(f"e{a}", "next", f"e{b}") for a, b in pairwise(range(len(names)))])
    return "find-path", "e0", f"e{len(names) - 1}", "--max-depth", "100"


@every_format
def test_a_pebble_search_shows_ranks_densities_and_paths(plain, show, format):
    plain.add_facts([fact("Ada", "knows", "Bo"), fact("Cy", "advises", "Bo")])
    plain.add_facts([fact("Cy", "likes", "Tea"), fact("Di", "used_by", "Bo")])
    shown = show(format, "pebble-search", "ada")
    assert flat(shown.heading) == "Ring 2 around Ada"
    assert sorted(map(flat, shown.boxes)) == [
        "Ada",
        "Bo",
        "Cy No. 1 · 2 facts",
        "Di No. 2 · 1 fact",
    ]
    expected = [("Ada", "knows", "Bo"), ("Bo", "uses", "Di"), ("Cy", "advises", "Bo")]
    assert first_lines(shown.arrows) == expected


@every_format
def test_a_trace_against_the_facts_keeps_their_direction_and_its_cycles(plain, show, format):
    triples = [("A", "blocks", "B"), ("B", "blocks", "C"), ("B", "calls", "B"), ("C", "needs", "A")]
    plain.add_facts([fact(*triple) for triple in triples])
    shown = show(format, "trace", "C", "--direction", "in")
    assert flat(shown.heading).startswith("Trace back from C: 2 entities reached, 1 cycle")
    assert sorted(shown.arrows) == triples


@every_format
def test_facts_that_do_not_hold_or_were_inferred_say_so_and_look_different(plain, draw, format):
    plain.add_facts([fact("A", "part_of", "B"), fact("B", "part_of", "C")])
    plain.add_facts([fact("A", "uses", "D", valid_at="2020", invalid_at="2021")])
    plain.add_facts([fact("A", "uses", "E", valid_at="2999")])
    plain.discover_transitive_relationships()
    picture = draw(format, "trace", "A", "--include-invalidated", "--methods", "manual,transitive")
    assert {(flat(label), end) for _, label, end in READERS[format](picture).arrows} == {
        *(("part_of", "B"), ("part_of", "C"), ("part_of (inferred)", "C")),
        *(("uses (ended)", "D"), ("uses (scheduled)", "E")),
    }
    broken = r'-\.->|style=(?:dashed|dotted)|stroke-dasharray="\d'
    assert len(re.findall(broken, picture)) == 3


def test_a_pebble_search_through_ended_facts_says_that_they_are_not_marked(plain, show):
    plain.add_facts([fact("A", "uses", "B", valid_at="2020", invalid_at="2021")])
    shown = show("svg", "pebble-search", "A", "--hops", "1", "--include-invalidated")
    assert "are not marked" in flat(shown.heading)
    assert "as of 2020-06" in show("svg", "trace", "A", "--as-of", "2020-06").heading


@every_format
@pytest.mark.parametrize(
    ("command", "boxes", "said"),
    [
        ("pebble-search Ada --hops 5", ["Ada"], "The ripple died at hop 2"),
        ("trace Bo", ["Bo"], "nothing reached"),
        ("find-path Ada Cy", ["Ada", "Cy"], "no such path of any length"),
        ("find-path Ada Ada", ["Ada"], "0 steps"),
    ],
)
def test_an_empty_result_is_a_picture_that_says_why(plain, show, format, command, boxes, said):
    plain.add_facts([fact("Ada", "knows", "Bo"), fact("Cy", "knows", "Di")])
    shown = show(format, *command.split())
    assert (sorted(shown.boxes), shown.arrows) == (boxes, [])
    assert solid(said) in solid(shown.heading)


@every_format
def test_any_name_reads_back_as_it_is(plain, show, format):
    shown = show(format, *add_chain(plain, [*AWKWARD, *SPELT_OUT]))
    names = [*AWKWARD, *SPELT_OUT.values()]
    assert "two\nlines\nor three" in shown.boxes
    if format == "mermaid":
        # Mermaid breaks lines where it likes.
        assert sorted(map(solid, shown.boxes)) == sorted(map(solid, names))
    else:
        assert shown.boxes == names
    assert len(shown.arrows) == len(names) - 1


@every_format
def test_random_names_relations_and_titles_read_back(plain, show, format):
    chance = random.Random(5)
    pieces = [*"\"'`\\<>&#%;:*_-.()[]{}|$~=! aZ1é京", "end", "<br>", "%%", "&lt;"]
    names = sorted({"".join(chance.choices(pieces, k=4)).strip() for _ in range(40)})
    plain.add_entities([{"id": f"e{at}", "name": name} for at, name in enumerate(names)])
    relations = [f"x:{chance.choice(names)}y" for _ in names[1:]]
    plain.add_facts([fact("e0", each, f"e{at}") for at, each in enumerate(relations, 1)])
    shown = show(format, "trace", "e0")
    expected = [(names[0], each, name) for each, name in zip(relations, names[1:], strict=True)]
    assert sorted([*map(solid, each)] for each in shown.arrows) == sorted(
        [*map(solid, each)] for each in expected
    )
    assert solid(f"from {names[0]}:") in solid(shown.heading)


@every_format
def test_the_longest_names_are_whole_or_else_shortened_with_a_tooltip(plain, draw, format):
    names = ["word " * 399 + "last", "&" * 2000, "京" * 2000, "\u202e" * 2000]
    picture = draw(format, *add_chain(plain, names))
    boxes, whole = READERS[format](picture).boxes, [*names[:3], r"\u202e" * 2000]
    if format in ("dot", "mermaid"):
        assert sorted(map(solid, boxes)) == sorted(map(solid, whole))
    else:
        assert all("…" in box and len(box) < 120 for box in boxes)
        assert boxes[0].endswith("last")
        assert f"<title>{names[0]}</title>" in picture


@every_format
def test_a_relation_whose_short_name_is_blank_does_not_spoil_the_picture(plain, show, format):
    plain.add_facts([fact("A", "https://example.org/%20", "B")])
    assert sorted(show(format, "trace", "A").boxes) == ["A", "B"]


def test_namesakes_are_told_apart_by_their_ids(plain, show):
    shown = show("svg", *add_chain(plain, ["Paris", "France", "Paris"]))
    assert shown.boxes == ["Paris\ne0", "France", "Paris\ne2"]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.addresses, self.cells = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        if self.lasttag == "bdi" and data.strip():
            self.cells.append(data)


def test_the_page_loads_nothing_and_lists_the_facts_as_text(plain, draw):
    names = ["</title><script>", "<img src=x>", "</svg><iframe>"]
    text = draw("html", *add_chain(plain, names))
    page = Page(text)
    assert page.addresses == ["data:,"]
    assert not page.tags & {"script", "img", "iframe"}
    assert not re.search(r"url\(|@import", text)
    assert page.cells == [names[0], "next", names[1], names[1], "next", names[2]]


def add_random_graph(graph, chance):
    size = chance.choice([4, 12, 40, 120])
    names = [f"{at} " + "Wide name " * chance.choice([0, 0, 1, 2, 9]) for at in range(size)]
    graph.add_entities([{"id": str(at), "name": name} for at, name in enumerate(names)])
    pairs = [(int(at * chance.random() ** chance.choice([0.2, 3])), at) for at in range(1, size)]
    pairs = [pair if chance.random() < 0.8 else pair[::-1] for pair in pairs]
    pairs += [(chance.randrange(size), chance.randrange(size)) for _ in range(min(size // 2, 30))]
    relations = ["is", "works_at", "was_heard_to_speak_well_of"]
    graph.add_facts([fact(str(a), chance.choice(relations), str(b)) for a, b in pairs])
    return size


def assert_tidy(picture):
    root = ElementTree.fromstring(picture)
    facts = groups(root, "fact")
    boxes = [Rectangle.of(entity) for entity in groups(root, "entity")]
    labels = [Rectangle.of(each) for each in facts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes + labels, 2))
    [shift] = points_in(root.find("{*}g").get("transform"))
    page = Rectangle(0, 0, float(root.get("width")), float(root.get("height")))
    for box in boxes + labels:
        assert page.holds(complex(*box[:2]) + shift) and page.holds(complex(*box[2:]) + shift)
    for each, label in zip(facts, labels, strict=True):
        line = course(each)
        assert page.holds(line + shift).all()
        reach = Rectangle(line.real.min(), line.imag.min(), line.real.max(), line.imag.max())
        near = [box for box in boxes + labels if box is not label and box.overlaps(reach)]
        assert not any(box.holds(line, -1).any() for box in near)


def numbered(arrows):
    return sorted((source.split()[0], label, target.split()[0]) for source, label, target in arrows)


@pytest.mark.parametrize("seed", range(10))
def test_svg_has_each_fact_the_right_way_round_and_nothing_covers_a_name(plain, draw, seed):
    chance = random.Random(seed)
    last = str(add_random_graph(plain, chance) - 1)
    way, hops = chance.choice(["out", "out", "in"]), chance.randint(1, 5)
    rings = plain.pebble_search("0", min_hops=1, hops=hops, top_n=50).dense_nodes
    steps = {
        (a, step.predicate, b) if step.direction == "outgoing" else (b, step.predicate, a)
        for node in rings
        for (a, b), step in zip(pairwise(node.path), node.path_steps, strict=True)
    }
    results = {
        f"trace 0 --direction {way}": plain.trace("0", direction=way),
        f"find-path 0 {last} --max-depth 50": plain.find_path("0", last, max_depth=50),
    }
    expected = {
        command: [(each.source, each.relation, each.target) for each in result.facts]
        for command, result in results.items()
    } | {f"pebble-search 0 --min-hops 1 --hops {hops} --top-n 50": steps}
    for command, triples in expected.items():
        picture = draw("svg", *command.split())
        assert numbered(read_svg(picture).arrows) == sorted(triples)
        assert_tidy(picture)


def test_rings_without_paths_hold_just_the_results(plain, draw):
    plain.add_facts([fact("A", "has", "B"), *(fact("B", "has", f"C{at}") for at in range(20))])
    picture = draw("svg", "pebble-search", "A", "--no-include-path")
    assert (len(read_svg(picture).boxes), read_svg(picture).arrows) == (11, [])
    assert_tidy(picture)


def test_a_dense_trace_is_drawn_as_its_tree_and_says_what_is_left_out(plain, draw):
    plain.add_facts([fact(f"N{a:02}", "to", f"N{b:02}") for a, b in combinations(range(12), 2)])
    page = draw("html", "trace", "N00")
    shown = READERS["html"](page)
    assert {source for source, _, _ in shown.arrows} == {"N00"}
    assert "55 further facts" in shown.heading
    assert len(Page(page).cells) == 3 * 66
    assert draw("dot", "trace", "N00").count("->") == 66


def test_a_deep_trace_is_drawn_unless_its_lines_are_too_long(plain, draw, capsys):
    plain.add_facts([fact(f"N{at}", "to", f"N{at + 1}") for at in range(1500)])
    command = ["trace", "N0", "--max-depth", "2000", "--limit", "2000"]
    assert draw("svg", *command).count('class="entity"') == 1501
    plain.add_facts([fact(f"N{1500 - at}", "back", f"N{at}") for at in range(40)])
    assert main([*command, "--format", "svg"]) == 1
    output = capsys.readouterr()
    assert (output.out, "Lower --limit" in output.err) == ("", True)


def test_a_picture_and_json_together_are_refused(capsys):
    assert main(["--json", "trace", "Ada", "--format", "svg"]) == 1
    assert "--format or --json" in capsys.readouterr().err


def test_a_picture_is_utf8_whatever_the_terminal_is(plain):
    command = [*COMMAND, *add_chain(plain, ["東京", "Zoë"]), "--format", "svg"]
    done = subprocess.run(
        command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert read_svg(done.stdout).boxes == ["東京", "Zoë"]


def test_the_picture_in_the_manual_is_what_its_command_draws(draw, capsys, monkeypatch):
    monkeypatch.setenv("RIPPLEGRAPH_EMBEDDER", "none")
    assert main(["demo"]) == 0
    capsys.readouterr()
    drawn = draw("svg", "pebble-search", "Alan Turing", "--top-n", "6", "--space", "demo")
    kept = (Path(__file__).parents[1] / "docs/rings.svg").read_text("utf-8")
    assert read_svg(drawn) == read_svg(kept)
