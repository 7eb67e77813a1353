"""The graphs that are measured, as files, as stores and as the peers hold them."""

import gzip
import pickle
import random
import shutil
from functools import cached_property
from pathlib import Path

import igraph
import numpy as np

import ripplegraph


class Dataset:
    """Files of triples. Their store and their table outlive a run."""

    def __init__(self, name, paths, folder, seed):
        self.name, self.paths, self.folder, self.seed = name, paths, folder, seed
        self.home = folder / "home"
        folder.mkdir(parents=True, exist_ok=True)

    def imported(self):
        self.peer  # noqa: B018 - built first, so that it cannot push our files out of memory
        with ripplegraph.open(self.home) as graph:
            if not graph.system_status().facts:
                graph.import_file(self.paths)
        return in_page_cache(self.home)

    def copy_of_home(self):
        shutil.rmtree(self.folder / "copy", ignore_errors=True)
        return shutil.copytree(self.imported(), self.folder / "copy")

    @cached_property
    def table(self):
        """Read without Ripplegraph: ids in sorted order, relations, and a row for each triple."""
        if not (kept := self.folder / "table.pickle").exists():
            kept.write_bytes(pickle.dumps(self._read_table()))
        return pickle.loads(kept.read_bytes())

    def _read_table(self):
        numbers, relations, cells = {}, {}, []
        for path in self.paths:
            with (gzip.open if path.suffix == ".gz" else open)(
                path, "rt", encoding="utf-8"
            ) as file:
                for line in file:
                    source, relation, target = line.rstrip("\n").split("\t")
                    cells += (
                        numbers.setdefault(source, len(numbers)),
                        relations.setdefault(relation, len(relations)),
                        numbers.setdefault(target, len(numbers)),
                    )
        ids, rows = sorted(numbers), np.array(cells).reshape(-1, 3)
        rank = np.argsort([numbers[each] for each in ids])
        rows[:, 0], rows[:, 2] = rank[rows[:, 0]], rank[rows[:, 2]]
        keys = (rows[:, 0] * len(ids) + rows[:, 2]) * len(relations) + rows[:, 1]
        return ids, list(relations), rows[np.sort(np.unique(keys, return_index=True)[1])]

    @property
    def ids(self):
        return self.table[0]

    @cached_property
    def peer(self):
        return self.igraph_of(self.table[2])

    def igraph_of(self, rows):
        """The graph, and how many facts touch each entity."""
        source, _, target = rows.T
        degree = np.bincount(np.append(source, target[source != target]), minlength=len(self.ids))
        return igraph.Graph(len(self.ids), rows[:, ::2]), degree

    def starts(self, count, purpose=""):
        return random.Random(f"{self.seed}{purpose}").sample(range(len(self.ids)), count + 1)


class Inputs:
    def __init__(self, folder, data, facts, seed, scale=1, minutes=60):
        self.folder, self.data, self.facts, self.seed = folder.resolve(), data, facts, seed
        self.scale, self.minutes = scale, minutes

    @cached_property
    def synthetic(self):
        folder = self.folder / f"synthetic-{self.facts}-{self.seed}"
        dataset = Dataset(f"{self.facts / 1e6:g}M", [folder / "graph.tsv"], folder, self.seed)
        if not dataset.paths[0].exists():
            write_synthetic_graph(folder / "unfinished", self.facts, self.seed)
            (folder / "unfinished").rename(dataset.paths[0])
        return dataset

    @cached_property
    def yago(self):
        path = self.data / "yago/yago-facts.tsv.gz"
        return Dataset("YAGO", [path], self.folder / "yago", self.seed) if path.exists() else None


def in_page_cache(folder):
    """The peers work from memory, so our files are read once before they are timed."""
    for path in filter(Path.is_file, folder.rglob("*")):
        with path.open("rb") as file:
            while file.read(1 << 24):
                pass
    return folder


def write_synthetic_graph(path, facts, seed):
    """One entity to five facts and 37 relations. Both ends follow power laws."""
    generator, entities = np.random.default_rng(seed), facts // 5
    by_popularity = generator.permutation(entities)
    ends = []
    for head_start, steepness in ((1000.0, 0.4), (10.0, 0.85)):
        odds = ((np.arange(entities) + head_start) ** -steepness).cumsum()
        ends.append(by_popularity[odds.searchsorted(generator.random(facts) * odds[-1])])
    pairs = generator.permutation(np.unique(ends[0] * entities + ends[1]))
    pairs = pairs[pairs // entities != pairs % entities].tolist()
    with path.open("w", encoding="utf-8") as file:
        file.writelines(
            f"Entity_{pair // entities}\trelation_{line % 37}\tEntity_{pair % entities}\n"
            for line, pair in enumerate(pairs)
        )
