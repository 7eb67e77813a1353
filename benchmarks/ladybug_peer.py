"""LadybugDB, given every advantage: a ready list of nodes, with their degrees worked out."""

import csv
import shutil

import ladybug

from benchmarks.measure import timed


def load(dataset):
    """A connection to a new database, and the seconds that its two COPY statements took."""
    folder = dataset.folder / "ladybug"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    ids, relations, rows = dataset.table
    tables = {
        "Entity": zip(ids, dataset.peer[1].tolist(), strict=True),
        "Fact": ((ids[s], ids[t], relations[r]) for s, r, t in zip(*rows.T.tolist(), strict=True)),
    }
    for name, table in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(table)
    connection = ladybug.Connection(ladybug.Database(folder / "graph"))
    connection.execute("CREATE NODE TABLE Entity(id STRING PRIMARY KEY, degree INT64)")
    connection.execute("CREATE REL TABLE Fact(FROM Entity TO Entity, relation STRING)")
    options = "header=false, auto_detect=false"
    copies = [f"COPY {name} FROM '{folder / name}.csv' ({options})" for name in tables]
    return connection, sum(timed(connection.execute, copy)[0] for copy in copies)


def top_of_ring(connection, start, hops, count):
    query = (
        f"MATCH (a:Entity {{id: $start}})-[r:Fact* SHORTEST 1..{hops}]-(b:Entity) "
        f"WHERE length(r) = {hops} RETURN b.id, b.degree ORDER BY b.degree DESC, b.id LIMIT {count}"
    )
    return [tuple(row) for row in connection.execute(query, {"start": start}).get_all()]
