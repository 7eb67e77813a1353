"""Every operation, declared once. Python, the command line and MCP are all made from these.

To add one, write a function with `@operation` in a module listed here, and run `make generate`.
"""

from importlib import import_module

from ripplegraph.operations.registry import OPERATIONS, Operation, operation_named

# In the order in which help and the reference list them.
for _module in (
    *("memories", "recall", "episodes", "tags"),
    *("facts", "entities", "endings", "relations", "importing", "exporting"),
    *("enriching", "duplicates", "merging", "statistics"),
    *("text_search", "graph_search", "pebble"),
    *("trace", "paths", "check", "changes", "edges", "status"),
):
    import_module(f"{__name__}.{_module}")

__all__ = ["OPERATIONS", "Operation", "operation_named"]
