"""An OpenAI-compatible `/embeddings` endpoint as an embedder."""

import threading
import weakref
from collections.abc import Sequence
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any

import numpy as np

from ripplegraph.model.arrays import batches
from ripplegraph.model.errors import InvalidInputError, ModelUnavailableError
from ripplegraph.model.web import PASSING_TROUBLE, http_address, retry_after
from ripplegraph.models.protocols import Floats
from ripplegraph.models.text import clipped
from ripplegraph.models.vectors import VectorCheck, no_vectors

if TYPE_CHECKING:
    from httpx2 import Client, Response

# OpenAI allows 8,192 tokens a text and 300,000 a request; some servers only 32 texts.
_BATCH = 32
_CHARACTERS = 8000
_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 60
_ATTEMPTS = 3
_LONGEST_WAIT_SECONDS = 30
_REMEMBER_SECONDS = 60
_REMEDIES = {
    401: "Check the API key.",
    403: "Check the API key.",
    429: "Try again later, or raise the account's limit.",
}


class EndpointEmbedder:
    def __init__(self, model: str, url: str, api_key: str | None) -> None:
        if not (parts := http_address(url)):
            raise InvalidInputError(
                "The embedding URL is not an HTTP address. Write it like https://api.openai.com/v1."
            )
        base = parts.path.rstrip("/").removesuffix("/embeddings")
        # Without user, password and query, any of which may hold a secret.
        self._place = parts.netloc.rpartition("@")[2] + base
        self.name = f"{model}@{self._place}"
        self._model = model
        self._url = parts._replace(path=f"{base}/embeddings").geturl()
        self._key = (api_key or "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InvalidInputError(
                "The embedding API key has characters that HTTP cannot carry. Copy it again."
            )
        self._secrets = [each for each in (self._key, parts.password, parts.query) if each]
        self._check = VectorCheck(self.name)
        self._client: Client | None = None
        self._opening = threading.Lock()
        self._silent_until = 0.0

    def embed(self, texts: Sequence[str], *, is_query: bool = False) -> Floats:
        # Endpoints refuse an empty text.
        inputs = [clipped(text, _CHARACTERS) or " " for text in texts]
        parts = [self._batch(batch) for batch in batches(inputs, _BATCH)]
        return np.concatenate(parts) if parts else no_vectors()

    def _batch(self, inputs: list[str]) -> Floats:
        response = self._answer({"model": self._model, "input": inputs})
        try:
            by_index = {item["index"]: item["embedding"] for item in response.json()["data"]}
            rows = [by_index[index] for index in range(len(inputs))]
        except (ValueError, KeyError, TypeError):
            raise self._failure(
                "did not answer with one indexed embedding for each text",
                "Check that the URL is that of an OpenAI-compatible API; most end in /v1.",
            ) from None
        return self._check.unit_rows(rows, len(inputs))

    def _answer(self, request: dict[str, Any]) -> "Response":
        for attempt in range(1, _ATTEMPTS + 1):
            response = self._post(request)
            if response.is_success:
                return response
            wait = retry_after(response.headers.get("Retry-After", ""), otherwise=attempt / 2)
            worth_waiting = attempt < _ATTEMPTS and wait <= _LONGEST_WAIT_SECONDS
            if response.status_code not in PASSING_TROUBLE or not worth_waiting:
                break
            sleep(wait)
        said = " ".join(self._masked(response.text).split())[:300]
        remedy = f"Check the URL, and that the server is well and has the model {self._model!r}."
        raise self._failure(
            f"answered {response.status_code} ({said or 'no details'})",
            _REMEDIES.get(response.status_code, remedy),
        )

    def _post(self, request: dict[str, Any]) -> "Response":
        import httpx2

        remedy = "Check the URL, and that the server is running."
        if monotonic() >= self._silent_until:
            try:
                return self._connection().post(self._url, json=request)
            except httpx2.TimeoutException:
                self._silent_until = monotonic() + _REMEMBER_SECONDS
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                cause = self._masked(f"{type(error).__name__}: {error}")
                raise self._failure(f"cannot be reached ({cause})", remedy) from None
        raise self._failure("did not answer in time", f"{remedy} It is tried again in a minute.")

    def _connection(self) -> "Client":
        import httpx2

        with self._opening:
            if self._client is None:
                self._client = httpx2.Client(
                    headers={"Authorization": f"Bearer {self._key}"} if self._key else None,
                    timeout=httpx2.Timeout(_ANSWER_SECONDS, connect=_CONNECT_SECONDS),
                )
                weakref.finalize(self, self._client.close)
            return self._client

    def _masked(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text

    def _failure(self, what: str, remedy: str) -> ModelUnavailableError:
        return ModelUnavailableError(f"The embedding endpoint {self._place} {what}. {remedy}")
