"""A record's fields under any of their usual names, and the memory or fact that they make."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from ripplegraph.formats import dates, spellings
from ripplegraph.formats.options import ReadingOptions
from ripplegraph.formats.records import Claim, Note
from ripplegraph.model.errors import InvalidInputError
from ripplegraph.model.time import OPEN, UNKNOWN, format_time, parse_end, parse_time

CONTENT = ("content", "text", "memory", "body", "message", "page_content", "document", "note")
THREAD = ("thread", "thread_id", "conversation_id", "session_id", "run_id")
EMBEDDING = ("embedding", "vector")
_AUTHOR = ("author", "speaker", "sender", "actor_id", "role")
_OCCURRED = ("occurred_at", "timestamp", "datetime", "date", "created_at", "created", "time", "ts")
_TIMES = ("timestamp", "time", "ts")
_EPOCH_TIME = re.compile(r"\d{9,19}(\.\d+)?", re.ASCII)
_CLOCK_ALONE = re.compile(r"\d\d?:\d\d.{0,15}")
_NO_DATE = re.compile(rf"\d{{1,7}}(\.\d+)?|{_CLOCK_ALONE.pattern}")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """The same for `createdAt`, `created_at` and `Created At`."""
    return re.sub(r"[\s_-]+", "", name).lower()


class Fields:
    """What is taken leaves, so that the rest can be kept as metadata or properties."""

    def __init__(
        self, given: dict[str, Any], line: int, options: ReadingOptions, used: dict[str, str]
    ) -> None:
        """`used` gathers the file's own name for each field that was taken under another."""
        self.line, self._options, self._used = line, options, used
        self._rest = {key: value for key, value in given.items() if value not in (None, "")}
        self._keys = {plain(key): key for key in self._rest}
        self.given = given

    def within(self, given: dict[str, Any]) -> "Fields":
        return Fields(given, self.line, self._options, self._used)

    def has(self, *names: str) -> bool:
        return self._key(names) is not None

    def look(self, *names: str) -> Any:
        return self._rest.get(self._key(names) or "")

    def keyword(self, *names: str) -> str:
        """A value to compare with known words. It is not taken."""
        return plain(str(self.look(*names) or "")[:100])

    def take(self, *names: str) -> Any:
        """The value of the first of these that is there. The first name is our own."""
        if (key := self._key(names)) is None:
            return None
        if key != names[0] and len(self._used) < 100:
            self._used[key] = names[0]
        return self._rest.pop(key)

    def drop(self, *names: str) -> None:
        for name in names:
            self._rest.pop(self._key((name,)) or "", None)

    def text(self, *names: str) -> str | None:
        """A list or an object is no text, and stays among the rest."""
        return None if as_text(self.look(*names)) is None else as_text(self.take(*names))

    def required(self, *names: str) -> str:
        if (text := self.text(*names)) is None:
            raise InvalidInputError(f"`{names[0]}` is missing, or is not text. Fill it in.")
        return text

    def texts(self, *names: str) -> list[str]:
        """A list, or one item for a list of one."""
        given = self.look(*names)
        items = given if isinstance(given, list) else [given]
        if any(isinstance(each, dict | list) for each in items):
            return []
        self.take(*names)
        return [text for text in map(as_text, items) if text and text.strip()]

    def labels(self, *names: str) -> list[str]:
        """A list, or one text with commas."""
        is_one = isinstance(self.look(*names), str)
        texts = self.texts(*names)
        items = texts[0].split(",") if is_one and texts else texts
        return [each.strip() for each in items if each.strip()]

    def date(self, *names: str) -> str | None:
        """Year first. A count since 1970 may be of seconds or of any thousandth of them."""
        if (key := self._key(names)) is None:
            return None
        text = str(self._rest[key]).strip()
        if _EPOCH_TIME.fullmatch(text) and not dates.COMPACT.fullmatch(text):
            count = float(text)
            while count >= 1e11:
                count /= 1000
            self.take(*names)
            return format_time(round(count * 1e6))
        if plain(key) == "date" and _CLOCK_ALONE.fullmatch(str(self.look("time"))):
            text += f" {self.take('time')}"
        try:
            written = dates.period(text, self._options)
        except InvalidInputError as error:
            raise type(error)(f"`{key}`: {error}") from None
        self.take(*names)
        return written

    def rest(self, *holders: str) -> dict[str, Any]:
        """What was not taken, with the contents of the object that one of `holders` names."""
        held = self.take(*holders) if isinstance(self.look(*holders), dict) else {}
        if any(self._rest.get(key, value) != value for key, value in held.items()):
            return self._rest | {holders[0]: held}
        return self._rest | held

    def _key(self, names: Sequence[str]) -> str | None:
        for name in names:
            key = name if name in self._rest else self._keys.get(plain(name))
            if key in self._rest:
                return key
        return None


def as_text(value: object) -> str | None:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, int | float):
        return json.dumps(value)
    return value if isinstance(value, str) else None


def note_of(fields: Fields, about: Sequence[str] = (), **known: Any) -> Note:
    """`known` has the fields that a format has read in its own way."""
    fields.drop(*EMBEDDING)
    said = {
        "content": _content(fields),
        "title": fields.text("title"),
        "author": fields.text(*_AUTHOR),
        "thread": known.get("thread") or fields.text(*THREAD),
        "occurred_at": known.get("occurred_at") or _occurred_at(fields),
        "tags": fields.labels("tags", "categories") or None,
        # Other scales, such as 1 to 10, cannot be told apart.
        "importance": fields.take("importance") if _is_share(fields.look("importance")) else None,
        "context": _context(fields),
    }
    said |= {name: value for name, value in known.items() if value}
    return Note(said | {"metadata": fields.rest("metadata", "meta") or None}, about, fields.line)


def claims_of(
    fields: Fields, source: str, relation: str, target: str, evidence: Sequence[str] = ()
) -> Iterator[Claim]:
    """One statement for each memory that is its evidence."""
    began = fields.date("valid_at", "valid_from", "start", "start_date", "since")
    ended = fields.date("invalid_at", "valid_to", "valid_until", "end", "end_date", "until")
    start = parse_time(began) if began else UNKNOWN
    memories = [each.strip() for each in (*evidence, *fields.texts("episodes"))]
    claim = Claim(
        source,
        relation,
        target,
        start,
        parse_end(ended, start) if ended else OPEN,
        _confidence(fields.take("confidence")),
        fields.text("text", "fact"),
        context=_context(fields),
        properties=fields.rest("properties", "attributes", "metadata"),
        line=fields.line,
    )
    yield from [claim._replace(memory=each) for each in dict.fromkeys(memories)] or [claim]


def _content(fields: Fields) -> str:
    parts = fields.look(*CONTENT)
    if isinstance(parts, list) and parts and all(map(_is_text_part, parts)):
        return "\n".join(each["text"] for each in fields.take(*CONTENT))
    return fields.required(*CONTENT)


def _occurred_at(fields: Fields) -> str | None:
    """A `time` or a `timestamp` may be an offset or a time of day, and is then no date."""
    if not fields.has(*_OCCURRED):
        return None
    is_undated = _NO_DATE.fullmatch
    names = (n for n in _OCCURRED if n not in _TIMES or not is_undated(str(fields.look(n))))
    return fields.date(*names)


def _is_text_part(part: object) -> bool:
    return isinstance(part, dict) and isinstance(part.get("text"), str)


def _context(fields: Fields) -> str | None:
    """Other tools' `context` may be a passage, which names no source."""
    given = as_text(fields.look("context")) or ""
    return fields.text("context") if len(given) <= 200 and "\n" not in given else None


def _is_share(value: object) -> bool:
    return 0 <= number_in(value, -1) <= 1


def number_in(value: object, otherwise: float) -> float:
    try:
        return float(as_text(value) or "")
    except ValueError:
        return otherwise


def _confidence(given: object) -> float:
    return 1.0 if given is None else spellings.confidence(str(given).strip())
