"""The layout of a sharded store.

Each node has an ordinary store in a schema of its own. On the coordinator, each table of spaces'
rows is partitioned by hash into foreign tables. Its ordinary form is kept aside, empty, for
migrations to run on. `spaces` is sharded too, since a commit on two servers would not be atomic.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ripplegraph.store.database import PARTS
from ripplegraph.store.sqlite.schema import layout

_READ_IN_BULK = ("entities", "statements", "vectors")


def shippable(sql: str) -> str:
    """The same query, with conditions that postgres_fdw sends to the node."""
    # It sends no semi-join, and so would fetch all of the space's rows.
    sql = re.sub(r"(?<!NOT) IN \((SELECT [^()]*)\)", r" = ANY(ARRAY(\1))", sql)
    # Nor a value with a collation of its own. The column's still decides.
    return sql.replace("= own.thread", '= (SELECT own.thread COLLATE "default")')


def tables() -> list[str]:
    """Those whose rows belong to spaces."""
    every = (each for part in PARTS for each in layout(part).items())
    return [name for name, table in every if "space" in table.columns]


class Shards(NamedTuple):
    schema: str
    total: int
    mark: int
    """Of the coordinator, so that two stores never share a schema on a node."""

    @classmethod
    def recorded(cls, schema: str, formats: Mapping[str, int]) -> "Shards | None":
        return cls(schema, formats["shards"], formats["mark"]) if "shards" in formats else None

    def recording(self) -> str:
        return f"INSERT INTO formats VALUES ('shards', {self.total}), ('mark', {self.mark})"

    @property
    def numbers(self) -> range:
        return range(self.total)

    @property
    def aside(self) -> str:
        return f"{self.schema}_template"

    def name(self, number: int | str) -> str:
        """Of a foreign server, and of the coordinator's schema for its partitions."""
        return f"{self.schema}_shard_{number}"

    def on_node(self, number: int) -> str:
        return f"{self.schema}_{self.mark:08x}_{number}"

    def entering(self, space: int) -> str:
        """Statements that make the tables' names mean a space's partitions, for one transaction.

        Through the partitioned tables, no aggregate or join would be sent to the node, and
        some writes would connect to every node.
        """
        # Foreign tables have no statistics, so each looks small enough to sort or loop over here.
        sql = "SET LOCAL enable_sort = off; SET LOCAL enable_nestloop = off;"
        if space:
            sql += (
                f"SELECT set_config('search_path', '{self.name('')}' || n || ', \"{self.schema}\"',"
                f" true) FROM generate_series(0, {self.total - 1}) AS n WHERE"
                f" satisfies_hash_partition('spaces'::regclass, {self.total}, n, {space}::bigint);"
            )
        return sql

    def partitioning(self) -> Iterator[str]:
        for table in tables():
            yield f"ALTER TABLE {table} SET SCHEMA {self.aside}"
            yield (
                f"CREATE TABLE {table} (LIKE {self.aside}.{table} INCLUDING DEFAULTS) "
                "PARTITION BY HASH (space)"
            )
        yield from self.attaching()

    def attaching(self) -> Iterator[str]:
        for number in self.numbers:
            for table in tables():
                # A LIMIT is applied here, so the first fetch is what such a query costs.
                fetched = 2000 if table in _READ_IN_BULK else 200
                yield (
                    f"CREATE FOREIGN TABLE {self.name(number)}.{table} PARTITION OF {table} "
                    f"FOR VALUES WITH (MODULUS {self.total}, REMAINDER {number}) "
                    f"SERVER {self.name(number)} "
                    f"OPTIONS (schema_name '{self.on_node(number)}', fetch_size '{fetched}')"
                )

    def unpartitioning(self) -> str:
        """Puts the empty tables back, of whichever format they are. The nodes keep their rows."""
        return f"""DO $$ DECLARE own text; BEGIN
LOCK TABLE ONLY spaces;
FOR own IN SELECT tablename FROM pg_tables WHERE schemaname = '{self.aside}' LOOP
    EXECUTE format(
        'DROP TABLE %1$I; ALTER TABLE {self.aside}.%1$I SET SCHEMA "{self.schema}"', own
    );
END LOOP; END $$"""

    def sending(self, number: int, sql: str) -> str:
        """A statement that has a node run `sql` in its schema, and commit it at once."""
        return (
            f"SELECT public.dblink_exec('{self.name(number)}', $node$\n"
            f"SET search_path = {self.on_node(number)};\n{sql}\n$node$)"
        )
