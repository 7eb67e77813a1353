"""Turtle, N-Triples and N-Quads."""

from functools import partial

from ripplegraph.formats.interface import Format
from ripplegraph.formats.rdf.reading import read_lines, read_turtle

TURTLE = Format(read_turtle, endings=(".ttl", ".turtle"))
NTRIPLES = Format(partial(read_lines, syntax="nt"), endings=(".nt", ".ntriples"))
NQUADS = Format(partial(read_lines, syntax="nq"), endings=(".nq", ".nquads"))
