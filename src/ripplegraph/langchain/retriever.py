"""Recall as a LangChain retriever."""

from typing import Any, Self

from langchain_core.callbacks import (
    AsyncCallbackManagerForRetrieverRun,
    CallbackManagerForRetrieverRun,
)
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever
from langchain_core.runnables import run_in_executor
from pydantic import ConfigDict, Field, model_validator

from ripplegraph.api.graph import Client
from ripplegraph.operations import operation_named


class RipplegraphRetriever(BaseRetriever):
    """The `k` memories that match a query best, from `open()` or `connect()`.

    `search_kwargs` are other arguments of `recall`, such as its filters. `invoke` takes those
    and `k` too, for one call. They are not fields, as a retriever's own `tags` label its traces.
    """

    model_config = ConfigDict(extra="forbid")

    graph: Client
    k: int = 4
    search_kwargs: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _has_valid_arguments(self) -> Self:
        operation_named("recall").validated(self._arguments("a query", {}))
        return self

    def _arguments(self, query: str, overrides: dict[str, Any]) -> dict[str, Any]:
        arguments: dict[str, Any] = {"top_k": self.k, "expand": False}
        for given in (self.search_kwargs, overrides):
            arguments |= {"top_k" if key == "k" else key: value for key, value in given.items()}
        arguments.pop("verbose", None)  # LangChain's own, which it passes on.
        return arguments | {"query": query}

    def _get_relevant_documents(
        self, query: str, *, run_manager: CallbackManagerForRetrieverRun, **overrides: Any
    ) -> list[Document]:
        answer = self.graph.call("recall", self._arguments(query, overrides))
        return [_document(each, answer["matches_well"]) for each in answer["results"]]

    async def _aget_relevant_documents(
        self, query: str, *, run_manager: AsyncCallbackManagerForRetrieverRun, **overrides: Any
    ) -> list[Document]:
        return await run_in_executor(
            None,
            self._get_relevant_documents,
            query,
            run_manager=run_manager.get_sync(),
            **overrides,
        )


def _document(result: dict[str, Any], matches_well: bool) -> Document:
    memory = result["memory"]
    fields = {key: value for key, value in memory.items() if key != "content"}
    found = {key: result[key] for key in ("score", "channels", "is_cut")}
    return Document(
        result["excerpt"] or memory["content"],
        id=memory["id"],
        metadata=fields | found | {"matches_well": matches_well},
    )
