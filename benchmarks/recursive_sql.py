"""Rings in recursive SQL, given every advantage: integer keys, covering indexes, stored degrees."""

import numpy as np

_TOP = "ORDER BY degree DESC, num LIMIT 20"
_BY_ROWS = """
WITH RECURSIVE reached (num, depth) AS (
    SELECT num, 0 FROM nodes WHERE id = %s
    UNION
    SELECT other, depth + 1 FROM reached JOIN edges USING (num) WHERE depth < 3
), ring AS (SELECT num FROM reached GROUP BY num HAVING min(depth) = 3)
"""
_BY_RINGS = """
WITH RECURSIVE rings (depth, members, earlier) AS (
    SELECT 0, ARRAY[num], '{}'::int[] FROM nodes WHERE id = %s
    UNION ALL
    SELECT depth + 1, ARRAY(
        SELECT other FROM edges WHERE num = ANY(members) EXCEPT SELECT unnest(members || earlier)
    ), members FROM rings WHERE depth < 3
), ring AS (SELECT unnest(members) AS num FROM rings WHERE depth = 3)
"""
_STORED = f"SELECT id, degree FROM ring JOIN nodes USING (num) {_TOP}"
QUERIES = (_BY_ROWS + _STORED, _BY_RINGS + _STORED)
"""The top 20 of ring 3. The first is the textbook's, and the second visits no entity twice."""


def load(connection, dataset):
    ids, _, rows = dataset.table
    pairs = np.unique(np.vstack((rows[:, ::2], rows[:, ::-2])), axis=0)
    nodes = zip(range(len(ids)), ids, dataset.peer[1].tolist(), strict=True)
    connection.execute("CREATE TABLE nodes (num int, id text, degree int)")
    connection.execute("CREATE TABLE edges (num int, other int)")
    for table, own in (("nodes", nodes), ("edges", pairs.tolist())):
        with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
            for row in own:
                copy.write_row(row)
    for statement in (
        "CREATE UNIQUE INDEX ON nodes (id) INCLUDE (num)",
        "CREATE UNIQUE INDEX ON nodes (num) INCLUDE (degree, id)",
        "CREATE UNIQUE INDEX ON edges (num, other)",
        "VACUUM ANALYZE nodes, edges",
        "SET jit = off; SET work_mem = '256MB'; SET random_page_cost = 1.1",
    ):
        connection.execute(statement)


def top_of_ring(connection, query, start):
    return connection.execute(query, [start], prepare=True).fetchall()
