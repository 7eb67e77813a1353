"""Every operation, declared once. Python, the command line and MCP are all made from these.

To add one, write a function with `@operation` in a module listed here, and run `make generate`.
"""

from ripplegraph.operations import entities, facts, importing, pebble, status
from ripplegraph.operations.registry import OPERATIONS, Operation, operation_named

__all__ = [
    "OPERATIONS",
    "Operation",
    "entities",
    "facts",
    "importing",
    "operation_named",
    "pebble",
    "status",
]
