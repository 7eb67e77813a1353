"""What a caller can say about how to read a file."""

from typing import Literal

from pydantic import Field

from ripplegraph.formats.spellings import DEFAULT_RELATION
from ripplegraph.model.arguments import Arguments, Name, Names

DateOrder = Literal["day-first", "month-first"]


class ReadingOptions(Arguments):
    encoding: Name | None = Field(None, description="If not UTF-8: cp1252 or utf-16, say.")
    base_iri: Name | None = Field(None, description="What relative IRIs in Turtle resolve against.")
    date_order: DateOrder | None = Field(
        None, description="How to read dates such as 03/04/2024, where the file does not show it."
    )
    decimal_mark: Literal["point", "comma"] | None = Field(
        None, description="How to read numbers such as 1,200, where a table does not show it."
    )
    relation: Name = Field(
        DEFAULT_RELATION, description="For the edges of a table or a graph file that name none."
    )
    columns: Names | None = Field(
        None,
        description="Which column of a table is which: source=Person,target=Firm by its headings "
        "or, if it has no header, all in order: source,target,weight.",
    )
