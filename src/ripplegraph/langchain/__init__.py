"""A retriever and tools for LangChain and LangGraph."""

try:
    import langchain_core  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "langchain_core":
        raise
    raise ModuleNotFoundError(
        "ripplegraph.langchain needs langchain-core. In Ripplegraph's folder, run: "
        'pip install ".[langchain]"',
        name=error.name,
    ) from None

from ripplegraph.langchain.retriever import RipplegraphRetriever
from ripplegraph.langchain.tools import ripplegraph_tools

__all__ = ["RipplegraphRetriever", "ripplegraph_tools"]
