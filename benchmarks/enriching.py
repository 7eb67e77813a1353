"""What enriching adds to real memory files, and how fast chains are found."""

import json
import shutil
from contextlib import contextmanager

import networkx as nx

import ripplegraph
from benchmarks.debian import dependencies
from benchmarks.measure import duration, race
from ripplegraph import demo

HEADINGS = ("What", "Before", "After", "Target")
DEPTH = 3


def run(inputs):
    in_use = set()
    files = sorted((inputs.data / "user_files").glob("*.memory.jsonl"))
    for name, load in [*((path.name, memory_file(path)) for path in files), ("demo", demo.load)]:
        with fresh(inputs) as graph:
            load(graph)
            before, added = graph.relationship_stats(), graph.enrich().created_by_method
            after = graph.relationship_stats()
        in_use |= after.by_relation.keys()
        by_method = ", ".join(f"{count} {method}" for method, count in added.items())
        yield name, described(before), f"{described(after)}. New: {by_method}", ""
    yield "Relations in use across them", "", str(len(in_use)), verdict(15, len(in_use) >= 15)
    if shutil.which("apt-cache"):
        yield debian_chains(inputs)


@contextmanager
def fresh(inputs):
    home = inputs.folder / "enriched"
    shutil.rmtree(home, ignore_errors=True)
    with ripplegraph.open(home) as graph:
        yield graph
    shutil.rmtree(home)


def memory_file(path):
    """As the reference MCP memory server writes them."""
    records = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    nodes = [each for each in records if "name" in each]

    def load(graph):
        graph.add_entities([{"name": each["name"], "type": each["entityType"]} for each in nodes])
        graph.add_memories(
            [
                {
                    "content": said["text"] if isinstance(said, dict) else said,
                    "about": [each["name"]],
                }
                for each in nodes
                for said in each["observations"]
            ]
        )
        links = [each for each in records if "from" in each]
        ends = ((each["from"], each["relationType"], each["to"]) for each in links)
        graph.add_facts([{"source": s, "relation": r, "target": t} for s, r, t in ends])

    return load


def described(stats):
    return (
        f"{stats.entities} entities ({stats.isolated_entities} isolated), {stats.facts} facts, "
        f"{stats.relation_types} relations, {stats.components} components"
    )


def debian_chains(inputs):
    peer = nx.DiGraph(dependencies())
    path = inputs.folder / "debian.tsv"
    path.write_text("".join(f"{a}\tdepends_on\t{b}\n" for a, b in peer.edges), encoding="utf-8")

    def by_networkx(_):
        found = (nx.single_source_shortest_path_length(peer, each, DEPTH) for each in peer)
        return sum(depth > 1 for depths in found for depth in depths.values())

    with fresh(inputs) as graph:
        graph.import_file([path])

        def ours(_):
            return graph.discover_transitive_relationships(max_depth=DEPTH, dry_run=True).created

        count, (own, theirs) = ours(None), race(range(4), ours, by_networkx, agree=int.__eq__)
    what = f"{count:,} pairs within {DEPTH} steps, in {len(peer.edges):,} Debian dependencies"
    result = f"{duration(own)}, {theirs / own:.1f}x faster"
    return what, f"networkx {duration(theirs)}", result, verdict("5x", theirs / own >= 5)


def verdict(target, is_met):
    return f"{target}: {'met' if is_met else 'MISSED'}"
