"""Requests to one provider: its key, its rate limit, and replies that are bounded and checked."""

import asyncio
import json
from base64 import b64encode
from collections.abc import Mapping
from math import ceil
from time import monotonic, time
from typing import Any
from urllib.parse import unquote

import httpx2
from pydantic import ValidationError

from ripplegraph import config
from ripplegraph.model.web import PASSING_TROUBLE, http_address, retry_after
from ripplegraph.research.providers.interface import Provider, ProviderError, Reply

MAX_REPLY_BYTES = 16 * 2**20
_ATTEMPTS = 3
_FIRST_BACKOFF = 0.1

_quiet_until: dict[str, float] = {}
"""By address, so that a wait which one search was told of holds for the next one too."""


class Service:
    def __init__(self, provider: Provider, client: httpx2.AsyncClient, deadline: float) -> None:
        self._provider, self._client, self._deadline = provider, client, deadline
        self._turns = asyncio.Semaphore(provider.at_once)
        self._headers = {"Accept": "application/json", **provider.headers}
        self._secrets: list[str] = []
        self._setting = f"{provider.name}_url"
        self._url = self._address()
        self._add_key()

    async def __call__(
        self,
        shape: type[Reply],
        path: str,
        query: Mapping[str, str | int] | None = None,
        *,
        body: Mapping[str, Any] | None = None,
    ) -> Reply:
        try:
            request = self._client.build_request(
                "POST" if body else "GET",
                self._url + path,
                params=query,
                json=body,
                headers=self._headers,
            )
            async with self._turns:
                content = await self._answer(request)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            cause = self._cleaned(f"{type(error).__name__}: {error}".rstrip(": "))
            raise ProviderError(f"cannot be reached ({cause}). Check {self._setting}.") from None
        try:
            return shape.model_validate(self._cleaned(json.loads(content)))
        except (ValueError, RecursionError) as error:
            what = "it is not JSON"
            if isinstance(error, ValidationError):
                first = error.errors()[0]
                what = f"{'.'.join(map(str, first['loc']))[:80] or 'reply'}: {first['msg']}"
            raise ProviderError(
                f"gave a reply that cannot be read ({what}). Check {self._setting}."
            ) from None

    async def _answer(self, request: httpx2.Request) -> bytes:
        for attempt in range(_ATTEMPTS):
            await self._wait_as_told()
            response = await self._client.send(request, stream=True)
            content = await _bounded(response)
            if response.is_success:
                return content
            if (wait := self._wait_asked_for(response)) is not None:
                _quiet_until[self._url] = max(_quiet_until.get(self._url, 0), monotonic() + wait)
            elif response.status_code not in PASSING_TROUBLE:
                break
            elif attempt + 1 < _ATTEMPTS:
                await asyncio.sleep(_FIRST_BACKOFF * 2**attempt)
        said = " ".join(self._cleaned(content.decode(errors="replace")).split())[:200]
        remedy = "Try again later." if wait is not None else self._remedy(response.status_code)
        raise ProviderError(f"answered {response.status_code} ({said or 'no details'}). {remedy}")

    async def _wait_as_told(self) -> None:
        while (wait := _quiet_until.get(self._url, 0) - monotonic()) > 0:
            if monotonic() + wait >= self._deadline:
                raise ProviderError(f"limits the rate of requests. Try again in {ceil(wait):,} s.")
            await asyncio.sleep(wait)

    def _wait_asked_for(self, response: httpx2.Response) -> float | None:
        status, headers, pause = response.status_code, response.headers, self._provider.pause
        if status != 403 and status not in PASSING_TROUBLE:
            return None
        if "Retry-After" in headers:
            return retry_after(headers["Retry-After"], otherwise=pause)
        if headers.get("X-RateLimit-Remaining") == "0":  # GitHub's way, also with a 403.
            reset = retry_after(headers.get("X-RateLimit-Reset", ""), otherwise=0) - time()
            return reset if reset > 0 else pause
        return pause if status == 429 else None

    def _remedy(self, status: int) -> str:
        if status == 401 and self._provider.key_header:
            return f"Check {config.key_variable(self._provider.name)}."
        if status == 403:
            return self._provider.if_forbidden
        return "Try again later." if status in PASSING_TROUBLE else f"Check {self._setting}."

    def _address(self) -> str:
        """Without user and password, since the HTTP library logs addresses."""
        parts = http_address(config.research_setting(self._setting))
        if not parts or parts.query:
            raise ProviderError(f"needs {self._setting} set to an HTTP address with no query.")
        if parts.username:
            password = unquote(parts.password or "")
            login = b64encode(f"{unquote(parts.username)}:{password}".encode()).decode()
            self._headers["Authorization"] = f"Basic {login}"
            self._secrets += filter(None, (login, password))
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"

    def _add_key(self) -> None:
        provider = self._provider
        key = (config.api_key(provider.name) or "").strip()
        variable = config.key_variable(provider.name)
        if provider.needs_key and not key:
            raise ProviderError(f"needs a key. Put it in the environment as {variable}.")
        if not (key.isascii() and key.isprintable()):
            raise ProviderError(f"cannot be sent the characters in {variable}. Copy it again.")
        if key and provider.key_header:
            name, scheme = provider.key_header
            self._headers[name] = scheme + key
            self._secrets.append(key)

    def _cleaned(self, value: Any) -> Any:
        """With no secret that the provider echoed, and only characters that can be stored."""
        if isinstance(value, str):
            value = value.encode(errors="replace").decode().replace("\0", "")
            for secret in self._secrets:
                value = value.replace(secret, "***")
            return value
        if isinstance(value, dict):
            return {self._cleaned(key): self._cleaned(each) for key, each in value.items()}
        return [*map(self._cleaned, value)] if isinstance(value, list) else value


async def _bounded(response: httpx2.Response) -> bytes:
    content = bytearray()
    try:
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > MAX_REPLY_BYTES:
                raise ProviderError(f"sent over {MAX_REPLY_BYTES >> 20} MB, which was not read.")
    finally:
        await response.aclose()
    return bytes(content)
