"""Research suggestions: how often the modality is right, and the time that they add."""

import hashlib
import json
import random
import shutil
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median

import ripplegraph
from benchmarks.measure import race, share, timed, within
from ripplegraph import demo
from ripplegraph.research.modality import Classifier
from ripplegraph.space.view import View
from ripplegraph.store import entities

SAMPLE = Path(__file__).parent / "modalities/sample.json"
TECHNICAL = SAMPLE.with_name("technical.json")


def run(inputs):
    home, outcomes = inputs.folder / "suggesting", []
    shutil.rmtree(home, ignore_errors=True)
    with ripplegraph.open(home, space="demo", embedder="none") as graph:
        demo.load(graph)
        yield from added_time("the demo", graph, inputs.seed)
    for name in ("yago", "fb15k237") if inputs.yago else ():
        with ripplegraph.open(home, space=name, embedder="none") as graph:
            graph.import_file(sorted((inputs.data / name).iterdir()))
            outcomes += [(name, *pair) for pair in labelled_and_chosen(graph, name)]
            if name == "yago":
                yield from added_time("YAGO", graph, inputs.seed)
    for half in ("development", "held_out"):
        with ripplegraph.open(home, space=half, embedder="none") as graph:
            yield from technical_accuracy(graph, half)
    shutil.rmtree(home)
    if outcomes:
        yield from accuracy(outcomes)


def classifier_in(session):
    return Classifier(view := View(session), view.walk())


def all_entities(session):
    return entities.by_num(session.tx, range(session.tx.head.entities)).values()


def labelled_and_chosen(graph, name):
    """The rule is asked directly, since few random entities top any ring."""
    labels = json.loads(SAMPLE.read_bytes())[name]
    with graph._space.read() as session:
        classifier = classifier_in(session)
        rows = {hashlib.sha256(r.id.encode()).hexdigest()[:12]: r for r in all_entities(session)}
        return [(label, classifier.verdict(rows[key]).modality) for key, label in labels.items()]


def technical_accuracy(graph, half):
    """Each name is judged with its type and without, and has no facts to go by."""
    labelled = json.loads(TECHNICAL.read_bytes())[half]
    graph.add_entities(
        [
            {"id": f"e{at}", "name": name, "type": kind}
            for at, (name, kind, _) in enumerate(labelled)
        ]
    )
    with graph._space.read() as session:
        classifier = classifier_in(session)
        typed = [entities.by_id(session.tx, f"e{at}") for at in range(len(labelled))]
        bare = [row._replace(type=None) for row in typed]
        for given, rows in (("name and type", typed), ("name alone", bare)):
            hits = sum(
                classifier.verdict(row).modality == label
                for row, (*_, label) in zip(rows, labelled, strict=True)
            )
            job = f"Code and techniques by {given}, {half.replace('_', '-')} half"
            yield job, f"{hits} of {len(rows)}", "", "", "none"


def accuracy(outcomes):
    right = [label == chosen for _, label, chosen in outcomes]
    yield share(f"Modality accuracy, {len(right)} entities", sum(right) / len(right), 0.9)
    commonest, count = Counter(label for _, label, _ in outcomes).most_common(1)[0]
    yield f"Always {commonest}", f"{count / len(right):.3f}", "", "", "none"
    for column, wording in enumerate(("From", "Labelled")):
        for value, total in Counter(each[column] for each in outcomes).items():
            hits = sum(each[1] == each[2] for each in outcomes if each[column] == value)
            yield f"{wording} {value}", f"{hits} of {total}", "", "", "none"


def added_time(name, graph, seed):
    with graph._space.read() as session:
        ids = [row.id for row in all_entities(session)]
    starts = random.Random(seed).sample(ids, min(len(ids), 500))
    for hops in (2, 3):
        on, off = (
            partial(graph.pebble_search, hops=hops, enable_web_search=b) for b in (True, False)
        )
        # Half in each order, since the second search finds the processor's caches warm.
        first, second = race(starts[::2], on, off), race(starts[1::2], off, on)
        ours, without = (first[0] + second[1]) / 2, (first[1] + second[0]) / 2
        yield within(f"Ring {hops} with suggestions, {name}", ours, "without", without, 1.2)

    seconds = {True: [], False: []}
    for turn, start in enumerate(starts):
        for is_on in (turn % 2 == 0, turn % 2 == 1):
            graph.add_entities([{"id": "Clock", "properties": {"tick": f"{turn} {is_on}"}}])
            seconds[is_on].append(
                timed(partial(graph.pebble_search, start, enable_web_search=is_on))[0]
            )
    ours, without = median(seconds[True]), median(seconds[False])
    yield within(f"Ring 2 just after a write, {name}", ours, "without", without, 1.2)
