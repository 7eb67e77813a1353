"""The shapes that results are made of."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Shape(BaseModel):
    # Building every validator at import would double the start-up time of the command line.
    model_config = ConfigDict(defer_build=True)


class Entity(Shape):
    id: str
    name: str
    type: str | None
    aliases: list[str]
    summary: str | None
    properties: dict[str, Any]


class Fact(Shape):
    """One unbroken run of one value, in its true direction."""

    id: str
    source: str
    relation: str
    target: str
    source_name: str
    target_name: str
    text: str | None
    contexts: list[str]
    confidence: float
    weight: float
    method: str
    properties: dict[str, Any]
    episodes: list[str]
    valid_at: str | None
    invalid_at: str | None
    created_at: str
    expired_at: str | None
    current: bool
    conflict: bool
    retracted: bool


class Memory(Shape):
    id: str
    content: str
    title: str | None
    author: str | None
    thread: str | None
    occurred_at: str | None
    about: list[str]
    tags: list[str]
    tags_are_automatic: bool
    importance: float
    metadata: dict[str, Any]
    context: str
    created_at: str
