"""How right, how complete and how fast the extraction of relations from text is.

The sentences in relation_sentences/ are model-labelled. The rules were written against
rules.jsonl; another model wrote held_out.jsonl. An ending counts as no fact. SemEval-2010 task 8
(Hendrickx et al.) was labelled by people; its two marked spans are passed as known names.
"""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

from benchmarks.measure import timed
from ripplegraph.infer.patterns import extract

HEADINGS = ("Sentences", "Counting", "Extracted", "Precision", "Recall", "Sentences a second")
SENTENCES = Path(__file__).parent / "relation_sentences"
WHOLES = {
    "`part_of` as Component-Whole": ("Component-Whole",),
    "also Member-Collection, Content-Container": (
        "Component-Whole",
        "Member-Collection",
        "Content-Container",
    ),
}


def run(inputs):
    for name in ("rules", "held_out"):
        yield from labelled(name)
    path = inputs.data / "relations" / "semeval2010_task8_train.txt.gz"
    if path.exists():
        yield from semeval(path)


def labelled(name):
    lines = (SENTENCES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    wanted = {(at, *key(*fact)) for at, case in enumerate(cases) for fact in case["facts"]}

    def read():
        return [extract(case["text"], case.get("subject")) for case in cases]

    seconds = sorted(timed(read)[0] for _ in range(21))[10]
    for counting, least in (("all", 0), ("confidence 0.75 or more", 0.75)):
        found = {
            (at, *key(*each[:3]))
            for at, extractions in enumerate(read())
            for each in extractions
            if not each.is_ending and each.confidence >= least
        }
        figures = scores(len(found & wanted), len(found), len(wanted))
        yield f"{name} ({len(cases)})", counting, *figures, f"{len(cases) / seconds:,.0f}"


def key(source, relation, target):
    source, target = (re.sub(r"^(the|an?) ", "", each.casefold()) for each in (source, target))
    return source, relation, target


def scores(right, found, wanted):
    return str(found), f"{right / max(found, 1):.3f}", f"{right / wanted:.3f}"


def semeval(path):
    with gzip.open(path, "rt", encoding="utf-8") as file:
        records = re.findall(r'^\d+\t"(.*)"\n(.*)', file.read(), re.MULTILINE)
    seconds, directions = timed(lambda: [part_of_direction(marked) for marked, _ in records])
    labels = Counter(label.partition("(")[0] for _, label in records)
    for counting, kinds in WHOLES.items():
        right = sum(
            label == kind + direction
            for (_, label), direction in zip(records, directions, strict=True)
            for kind in kinds
        )
        figures = scores(right, sum(map(bool, directions)), sum(labels[kind] for kind in kinds))
        yield f"SemEval ({len(records):,})", counting, *figures, f"{len(records) / seconds:,.0f}"


def part_of_direction(marked):
    """The part and the whole in SemEval's notation, or "" if no such fact is extracted."""
    before, first, between, second, after = re.split(r"</?e[12]>", marked)
    start = len(before + first + between)
    known = [(len(before), len(before + first)), (start, start + len(second))]
    text = before + first + between + second + after
    facts = {each[:3] for each in extract(text, known=known) if not each.is_ending}
    if (first, "part_of", second) in facts:
        return "(e1,e2)"
    return "(e2,e1)" if (second, "part_of", first) in facts else ""
