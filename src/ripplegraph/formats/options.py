"""What a caller can say about how to read a file."""

from pydantic import Field

from ripplegraph.model.arguments import Arguments, Name


class ReadingOptions(Arguments):
    encoding: Name | None = Field(None, description="If not UTF-8: cp1252 or utf-16, say.")
    base_iri: Name | None = Field(None, description="What relative IRIs in Turtle resolve against.")
