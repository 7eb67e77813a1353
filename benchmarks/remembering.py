"""How fast `recall` is: beside its peers, as a space grows, and after a write; and storing."""

import shutil
import statistics
from contextlib import ExitStack
from functools import partial

import ripplegraph
from benchmarks.inputs import in_page_cache
from benchmarks.many_memories import ManyMemories
from benchmarks.measure import faster, race, timed, within
from benchmarks.recall_sets import NOTES, RecallSet, recall_sets
from benchmarks.recalling import Bm25
from ripplegraph.models import embedder_for
from ripplegraph.store.corpora import PASSAGES

QUESTIONS = 60
SIZES = {200_000: 2, 1_000_000: 5}
SMALLEST = 20_000
STORED = 2000


def run(inputs):
    sets = [*recall_sets(inputs.data, inputs.folder), RecallSet(NOTES, inputs.folder)]
    for each in sets:
        yield from beside_peers(each)
    many = ManyMemories(inputs.folder, inputs.seed)
    yield from growing(many)
    yield from after_a_write(many, inputs.folder / "written")
    for each in sets:
        yield storing(each, inputs.folder / "stored")


def beside_peers(each):
    space, graph = next(spaces := each.spaces())
    in_page_cache(each.home)
    asked = [question["question"] for own in each.questions.values() for question in own]
    peer = partial(Bm25(each.memories[space]).top, count=10)
    usual = partial(graph.recall, fusion="rrf", rerank=True)
    ours, theirs, keywords = race(asked[:QUESTIONS], graph.recall, usual, peer)
    spaces.close()
    yield faster(f"{each.name}: recall", ours, "fusion and cross-encoder", theirs, 20)
    yield faster(f"{each.name}: recall", ours, "bm25s", keywords, None)


def growing(many):
    with ExitStack() as stack:
        homes = [many.home(size) for size in (SMALLEST, *SIZES)]
        graphs = [stack.enter_context(ripplegraph.open(in_page_cache(home))) for home in homes]
        small, *larger = race(many.questions(200), *(graph.recall for graph in graphs))
    for (size, at_most), seconds in zip(SIZES.items(), larger, strict=True):
        yield within(f"recall among {size:,}", seconds, f"among {SMALLEST:,}", small, at_most)


def after_a_write(many, home):
    """The recall embeds and indexes the new memory."""
    for size in (SMALLEST, 200_000):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(many.home(size), home)
        questions, after, usual = many.questions(400), [], []
        with ripplegraph.open(home) as graph:
            graph.recall("a first question")
            for memory in many.memories(size, 200):
                graph.remember(**memory)
                after.append(timed(graph.recall, questions.pop())[0])
                usual.append(timed(graph.recall, questions.pop())[0])
        after, usual = statistics.median(after), statistics.median(usual)
        yield within(f"recall after a write, among {size:,}", after, "without", usual, 2)
    shutil.rmtree(home)


def storing(each, home):
    """From nothing to the answer of a first recall, against the model alone on the same texts."""
    memories = [
        memory | {"id": f"{space} {memory['id']}"}
        for space, own in each.memories.items()
        for memory in own
    ][:STORED]
    embedder = embedder_for(None)
    embedder.embed(["a first text"])
    ours = theirs = 0
    for _ in range(2):
        shutil.rmtree(home, ignore_errors=True)
        with ripplegraph.open(home) as graph:
            ours += timed(graph.add_memories, memories)[0] + timed(graph.recall, "a question")[0]
            with graph._space.read() as session:
                texts = PASSAGES.texts(session.tx, [*range(session.tx.head.passages)])
        theirs += timed(embedder.embed, list(texts.values()))[0]
    shutil.rmtree(home)
    what = f"{each.name}: storing {len(memories):,}"
    return within(what, ours / 2, "the embedder", theirs / 2, 1.25)
