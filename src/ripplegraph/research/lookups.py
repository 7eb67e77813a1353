"""Asking the configured providers about several entities, all at once and within one time-out."""

import asyncio
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from ssl import SSLContext
from time import monotonic

import httpx2

from ripplegraph import config
from ripplegraph.research.findings import Finding
from ripplegraph.research.providers import PROVIDERS
from ripplegraph.research.providers.interface import Provider, ProviderError, Question
from ripplegraph.research.providers.service import Service

_LONGEST_TIMEOUT = 600


@dataclass
class Answers:
    """To one question, by provider."""

    findings: dict[str, list[Finding]] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)


def look_up(questions: list[Question], names: list[str]) -> list[Answers]:
    """Whatever goes wrong with a provider or its settings is among the failures."""
    # In a thread of its own, since the caller's may be running a loop already.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(_on_a_new_loop, questions, names).result()


def _on_a_new_loop(questions: list[Question], names: list[str]) -> list[Answers]:
    # asyncio.run would wait, past the time-out, for a name server that does not answer.
    loop = asyncio.new_event_loop()
    try:
        return loop.run_until_complete(_all(questions, names))
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


async def _all(questions: list[Question], names: list[str]) -> list[Answers]:
    answers = [Answers({name: [] for name in names}) for _ in questions]
    await asyncio.gather(*(_of_provider(name, questions, answers) for name in names))
    return answers


async def _of_provider(name: str, questions: list[Question], answers: list[Answers]) -> None:
    provider = PROVIDERS.get(name)
    asked = [
        (question, own)
        for question, own in zip(questions, answers, strict=True)
        if question.is_code or not (provider and provider.is_for_code)
    ]
    try:
        if not provider:
            raise ProviderError(
                f"is not a provider. Set research_providers to some of {', '.join(PROVIDERS)}."
            )
        seconds = _timeout()
        async with _client() as client:
            service = Service(provider, client, monotonic() + seconds)
            await asyncio.gather(*(_one(provider, service, seconds, *each) for each in asked))
    except ProviderError as error:
        for _, own in asked:
            own.failures[name] = f"{name} {error}"


async def _one(
    provider: Provider, service: Service, seconds: float, question: Question, answers: Answers
) -> None:
    name = provider.name
    try:
        async with asyncio.timeout(seconds):
            async for finding in provider.search(service, question):
                answers.findings[name].append(finding)
    except TimeoutError:
        answers.failures[name] = f"{name} did not answer within research_timeout ({seconds:g} s)."
    except ProviderError as error:
        answers.failures[name] = f"{name} {error}"


def _client() -> httpx2.AsyncClient:
    """It follows no redirect, which could take a key elsewhere."""
    agent = f"ripplegraph (knowledge-graph memory) httpx2/{httpx2.__version__}"
    try:
        trusted = _certificates(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
        return httpx2.AsyncClient(headers={"User-Agent": agent}, timeout=None, verify=trusted)
    except (OSError, ValueError, ImportError, httpx2.InvalidURL) as error:
        raise ProviderError(
            f"cannot be reached ({type(error).__name__}). Check the environment's proxy and "
            "certificate settings."
        ) from None


@lru_cache(maxsize=1)
def _certificates(*_settings: str | None) -> SSLContext:
    """Loading them takes about 20 ms, so it is done again only when their settings change."""
    return httpx2.create_ssl_context()


def _timeout() -> float:
    written = config.research_setting("research_timeout")
    if written.replace(".", "", 1).isdecimal() and 0 < float(written) <= _LONGEST_TIMEOUT:
        return float(written)
    raise ProviderError(
        f"was not asked: research_timeout is {written[:20]!r}. Set it to a number of seconds, up "
        f"to {_LONGEST_TIMEOUT}."
    )
