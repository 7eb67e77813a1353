import json
import random

import pytest

from ripplegraph import InvalidInputError
from ripplegraph.formats import json_stream
from ripplegraph.formats.options import ReadingOptions
from ripplegraph.formats.records import BadRow
from ripplegraph.formats.source import Source


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "a.json").write_bytes(text.encode() if isinstance(text, str) else text)
        return Source(path, ReadingOptions())

    return save


def any_value(rng, depth=0):
    if depth < 3 and rng.random() < 0.4:
        items = [any_value(rng, depth + 1) for _ in range(rng.randrange(4))]
        return items if rng.random() < 0.5 else {f"k{n}": each for n, each in enumerate(items)}
    return rng.choice([None, True, -1.5e-30, 10**30, 'a "b" ]},\n\\', "é😀" * rng.randrange(9)])


@pytest.mark.parametrize("seed", range(20))
def test_members_are_what_json_loads_gives_wherever_blocks_end(saved, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(json_stream, "_BLOCK", rng.randrange(1, 30))
    document = {"a": [any_value(rng) for _ in range(30)], "n": 12345.678, "b": [{"x": 1}]}
    text = json.dumps(document, indent=rng.choice([None, 2]), ensure_ascii=seed % 2)
    found = list(json_stream.members(saved("\ufeff" + text.replace("\n", "\r\n"))))
    expected = [*(("a", each) for each in document["a"]), ("n", 12345.678), ("b", {"x": 1})]
    assert [(each.key, each.value) for each in found] == expected
    assert found[-2].line == text[: text.index('"n"')].count("\n") + 1

    broken = text.replace("12345.678", "oops")
    with pytest.raises(json.JSONDecodeError) as plain:
        json.loads(broken)
    place = f"line {plain.value.lineno}, column {plain.value.colno}\\."
    with pytest.raises(InvalidInputError, match=place):
        list(json_stream.members(saved(broken)))
    with pytest.raises(InvalidInputError, match="JSON"):
        list(json_stream.members(saved(text[: rng.randrange(1, len(text))])))


@pytest.mark.parametrize(
    "text",
    [
        '{"a": 1}\n\n{"a": 2}',
        '[{"a": 1}, {"a": 2}]',
        '[\n{"a": 1},\n{"a": 2}\n]',
        '{"rows": [\n{"a": 1},\n{"a": 2}\n]}',
        '{"rows": [{"a": 1},\n{"a": 2}\n]}',
        '{\n  "a": 1\n}\n{\n  "a": 2\n}\n',
        '{"a": 1}{"a": 2}',
    ],
)
def test_records_are_the_same_in_every_layout(saved, text):
    assert [each.value for each in json_stream.records(saved(text), ["rows"])] == [
        {"a": 1},
        {"a": 2},
    ]


def test_a_bad_line_is_reported_by_number_and_the_others_are_kept(saved):
    text = b'{"a": "cut\n{"a": NaN}\n{oops}\n"caf\xe9"\n' + b"[" * 100_000 + b'\n{"a": Infinity}'
    found = list(json_stream.records(saved(text)))
    assert [each.line for each in found if isinstance(each, BadRow)] == [1, 3, 4, 5]
    assert [found[1].value, found[5].value] == [{"a": None}, {"a": "Infinity"}]
    assert "cut off" in found[0].message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[" * 100_000, "nested"),
        ("[" * 200 + "]" * 200, "nested"),
        ("[" + "1" * 5000 + "]", "digits"),
        ('["' + "x" * 20_000_000, "characters long"),
        ("[1]".encode("utf-16"), "encoding"),
        ("[1] 2", "More follows"),
    ],
    ids=range(6),
)
def test_a_document_that_cannot_be_read_is_refused_with_its_cause(saved, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        list(json_stream.members(saved(text)))


def test_an_outline_shows_the_start_of_a_large_document(saved):
    text = json.dumps({"v": 1, "none": [], "in": {"nodes": list(range(200_000))}, "late": 1})
    outline = json_stream.outline(saved(text), inside=["in"])
    assert outline == {"v": 1, "none": [], "in.nodes": list(range(20))}
    assert json_stream.outline(saved("source,target\na,b\n")) == {}
