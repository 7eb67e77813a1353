import itertools
import sys

import pytest

import ripplegraph


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


@pytest.fixture
def load(plain, vault):
    def load(notes, **options):
        for name, text in notes.items():
            (vault / name).parent.mkdir(parents=True, exist_ok=True)
            (vault / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return plain.import_file([vault], **options)

    return load


def links(graph, note):
    found = graph.get_node_edges(note, direction="out", edge_type="references", limit=100)
    return {each.target for each in found.facts}


def test_a_note_is_a_memory_about_an_entity_of_its_name(plain, load):
    head = "title: Countess\ntags: [no, 010, '#maths']\naliases: [AL]\ndate: 1 March 2024\n"
    head += "author: [Bo, Cy]\ntype: person\ndraft: true\nseen: 2024-01-02\nsee: '[[Bo]]'\n"
    body = "# Ada\n\nShe wrote  *notes*. #Maths #history/uk\n"
    text = f"\ufeff---\n{head}---\n{body}".replace("\n", "\r\n")
    assert not load({"people/Ada.md": text}).problems
    note = plain.get_episode("vault/people/Ada.md")
    assert (note.content, note.title, note.author) == (body, "Countess", "Bo, Cy")
    assert (note.about, note.context) == (["Ada"], "vault")
    assert note.occurred_at.startswith("2024-03-01")
    assert note.tags == ["no", "010", "maths", "history/uk"]
    assert note.metadata == {"type": "person", "draft": True, "seen": "2024-01-02", "see": "[[Bo]]"}
    found = plain.get_entity_node("AL")
    assert (found.id, found.name, found.type) == ("vault/people/Ada", "Ada", "person")
    [link] = plain.get_node_edges("Ada").facts
    assert (link.relation, link.target_name, link.episodes) == ("references", "Bo", [note.id])


def test_only_tags_in_prose_are_tags(plain, load):
    text = (
        "# Title #no\n#one, (#two) **#three** #हिन्दी #1 C# \\#no `#no` ``a ` #no``\n"
        'https://a.test/#no [x](#no) [[B#no]] <b style="color: #fff"> <!-- #no -->\n'
        "````sh\n```\n#no [[No]]\n````\n\n    #no\n\n- item\n\n    #four.\n~~~\n#no"
    )
    load({"A.md": text})
    assert plain.get_episode("vault/A.md").tags == ["one", "two", "three", "हिन्दी", "four"]
    assert links(plain, "A") == {"auto:b"}


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("[[big plan]] [[Big Plan|it]] [[Big Plan#Goals]] [[Big Plan\\|it]]", "vault/b/Big Plan"),
        ("![[b/Big Plan.md#^x]] [[Scheme]]", "vault/b/Big Plan"),
        ('[it](../b/Big%20Plan.md#goals "t") [it](<../b/Big Plan.md>)', "vault/b/Big Plan"),
        ("[it]: /b/Big%20Plan.md", "vault/b/Big Plan"),
        ("[[Index]]", "vault/a/Index"),
        ("[[b/Index]]", "vault/b/Index"),
        ("[[Cafe\u0301]]", "vault/Café"),
        ("[[Node.js]]", "auto:node.js"),
        ("![[cat.png]] [[data.xyz]] [a](b.pdf) [a](https://a.test/b.md) [[#Top]] [[A]]", None),
    ],
)
def test_a_link_finds_its_note(plain, load, link, target):
    others = dict.fromkeys(("a/Index.md", "b/Index.md", "Café.md", "data.xyz"), "")
    imported = load({"a/A.md": link, "b/Big Plan.md": "---\nalias: Scheme\n---\nx"} | others)
    assert (links(plain, "vault/a/A"), imported.problems) == ({target} - {None}, [])
    assert imported.entities == 5 + (target == "auto:node.js")


def test_importing_again_follows_edits(plain, load):
    load({"A.md": "[[B]] [[Later]] #old", "B.md": "[[A]]"})
    again = load({})
    assert (again.entities, again.facts, again.memories, again.updated_memories) == (0, 0, 0, 0)
    edited = load({"A.md": "[[Later]]", "Later.md": "Now written."})
    assert (edited.updated_memories, edited.memories, edited.facts) == (1, 1, 0)
    assert (links(plain, "A"), links(plain, "B")) == ({"vault/Later"}, {"vault/A"})
    assert plain.get_episode("vault/A.md").tags == []
    named = plain.get_episodes_for_entity("B").memories
    assert [each.id for each in named] == ["vault/B.md"]
    load({"A.md": "[[B]] again"})
    assert links(plain, "A") == {"vault/B"}


def test_a_link_that_was_retracted_stays_so_when_its_note_changes(plain, load):
    load({"A.md": "[[B]]"})
    plain.retract_fact(plain.get_node_edges("A").facts[0].id)
    load({"A.md": "[[B]], still"})
    assert links(plain, "A") == set()


def test_single_notes_link_up_in_any_order(home, tmp_path):
    notes = {"a.md": "[[b]] [c](c.md)", "b.markdown": "[[See]]", "c.md": "---\nalias: See\n---\n"}
    for name, text in notes.items():
        (tmp_path / name).write_text(text)
    for at, order in enumerate(itertools.permutations(notes)):
        with ripplegraph.open(home, space=f"s{at}", embedder="none") as graph:
            assert graph.import_file([tmp_path / each for each in order]).entities == 3
            assert (links(graph, "a"), links(graph, "b")) == ({"b", "c"}, {"c"})


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_hidden_folders_and_links_out_of_the_folder_are_not_read(load, vault, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/Secret.md").write_text("secret")
    vault.mkdir()
    (vault / "out").symlink_to(tmp_path / "private")
    (vault / "Out.md").symlink_to(tmp_path / "private/Secret.md")
    (vault / "loop").symlink_to(vault)
    imported = load({"A.md": "a", ".trash/B.md": "b", ".obsidian/C.md": "c", "._A.md": "d"})
    assert imported.memories == 1
    assert [each.file for each in imported.problems] == ["vault/out", "vault/Out.md"]


@pytest.mark.parametrize(
    "head",
    [
        "title: a: b",
        "date: {{date}}",
        "a: !!python/name:os.getcwd ''",
        "a: !!bool maybe",
        "a: &a [*a]",
        "a: " + "[" * 50_000,
        "k0: &k0 [x]\n" + "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(60)),
    ],
    ids=range(7),
)
def test_front_matter_that_cannot_be_read_is_reported_and_kept_as_text(plain, load, head):
    [problem] = load({"A.md": (text := f"---\n{head}\n---\nBody")}).problems
    assert problem.file == "vault/A.md"
    assert plain.get_episode("vault/A.md").content == text


def test_a_bad_note_costs_no_other(plain, load):
    notes = {"A.md": b"caf\xe9", "B.md": "---\ndate: soon\n---\nb", "2024-03-01.md": "day"}
    imported = load(notes | {"C.md": " ".join(f"#t{n}" for n in range(101))})
    assert [each.file for each in imported.problems] == ["vault/A.md", "vault/B.md", "vault/C.md"]
    assert imported.memories == 3
    assert plain.get_episode("vault/2024-03-01.md").occurred_at.startswith("2024-03-01")


def test_a_date_with_two_readings_names_its_note_and_the_option(load):
    with pytest.raises(ripplegraph.InvalidInputError, match=r"A\.md.*date_order"):
        load({"A.md": "---\ndate: 03/04/2024\n---\na"})


def test_another_folder_of_the_same_name_replaces_no_note_unless_told_to(plain, tmp_path):
    for place in ("work", "private"):
        (folder := tmp_path / place / "notes").mkdir(parents=True)
        (folder / "todo.md").write_text(f"To do at {place}.")
        imported = plain.import_file([folder])
    assert "give `context` 'notes' to update" in imported.problems[0].message
    assert plain.get_episode("notes/todo.md").content == "To do at work."
    assert plain.import_file([folder], context="notes").updated_memories == 1
    assert plain.get_episode("notes/todo.md").content == "To do at private."


def test_forgetting_a_notes_entity_removes_the_note_and_its_links(plain, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    (folder / "Plan.md").write_text("See [[Budget]].")
    (folder / "Budget.md").write_text("For the [[Plan]].")
    plain.import_file([folder])
    plain.forget(entity="notes/Plan")
    status = plain.system_status()
    assert (status.entities, status.facts) == (1, 0)
    assert [each.id for each in plain.list_memories().items] == ["notes/Budget.md"]
