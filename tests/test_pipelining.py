"""PostgreSQL is sent statements without waiting for each. Their failures must still be heard."""

import hashlib

import pytest
from clusters import running
from probes import fact

import ripplegraph
from ripplegraph import InvalidInputError, NotFoundError

TOO_LONG_TO_INDEX = "".join(
    chr(0x4E00 + int.from_bytes(hashlib.sha256(b"%d" % at).digest()) % 20_000) for at in range(1500)
)


@pytest.fixture
def shared(home, monkeypatch):
    with running(fsync="off") as cluster:
        monkeypatch.setenv("RIPPLEGRAPH_DATABASE_URL", cluster.url())
        with ripplegraph.open(home, embedder="none") as graph:
            yield graph


def test_a_statement_that_fails_unwatched_fails_its_call_and_no_later_one(shared, tmp_path):
    # Each is the first of its kind on the connection, so what follows the failure is not prepared.
    with pytest.raises(InvalidInputError, match="too long for PostgreSQL"):
        shared.remember("refused", id=TOO_LONG_TO_INDEX, tags=["tea"])
    (table := tmp_path / "a.tsv").write_text(f"Ada\tknows\t{TOO_LONG_TO_INDEX}\n", "utf-8")
    with pytest.raises(InvalidInputError, match="too long for PostgreSQL"):
        shared.import_file(table, dry_run=True)
    with pytest.raises(NotFoundError):
        shared.get_episode("absent")

    shared.remember("kept", id="short", tags=["tea"], facts=[fact("Ada", "knows", "Bo")])
    assert [each.id for each in shared.list_memories(tags=["tea"]).items] == ["short"]
    assert shared.system_status().facts == 1
