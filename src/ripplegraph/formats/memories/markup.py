"""The tags and links in a note's text."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

_FENCE = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}+(?=[^`]*$)|~{3,})")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_HEADING = re.compile(r"^[ >]{0,9}#{1,6}(?:[ \t].*)?$", re.MULTILINE)
_CODE_OR_COMMENT = re.compile(
    r"(?<!`)(`{1,3})(?!`)(?:(?!\n\n).){1,2000}?(?<!`)\1(?!`)|<!--(?:(?!<!--).)*?-->", re.DOTALL
)
_WIKI_LINK = re.compile(r"(?<!\\)\[\[([^\[\]\n]{1,1000})\]\]")
_LINK = re.compile(
    r"\]\( *+(<[^<>\n]{1,1000}>|(?:[^()\s]|\([^()\s]{0,200}\)){1,1000}+)(?: +[\"'][^\n()]*)? *\)"
    r"|^ {0,3}\[[^\[\]\n^]{1,200}\]: *(<[^<>\n]{1,1000}>|\S{1,1000})",
    re.MULTILINE,
)
_HTML_TAG = re.compile(r"<[a-zA-Z][^<>\n]*>")
_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
# Anything but spaces and punctuation, so that every script's marks and emoji count.
_TAG = re.compile(
    r"(?<![^\s(*])#([^\s!-,.:-@\[-^`{-~\u00a1-\u00bf\u0964\u2010-\u206f\u3000-\u3004\u3008-\u301f"
    r"\uff01-\uff0f\uff1a-\uff1f]{1,200})"
)


class Link(NamedTuple):
    target: str
    """Without its heading and the text that it is shown as."""
    is_wiki: bool


def prose_of(text: str) -> str:
    """Without code and comments."""
    return _CODE_OR_COMMENT.sub("\0", "\n".join(_lines_outside_code(text)))


def links_in(prose: str) -> Iterator[Link]:
    for inside in _WIKI_LINK.findall(prose):
        # In a table, the bar is escaped.
        if target := re.split(r"\\?\||[#^]", inside, maxsplit=1)[0].strip():
            yield Link(target, is_wiki=True)
    for inline, defined in _LINK.findall(prose):
        address = (inline or defined).strip("<>")
        target = unquote(re.split("[#?]", address, maxsplit=1)[0]).strip()
        if target and not _SCHEME.match(address):
            yield Link(target, is_wiki=False)


def tags_in(prose: str) -> list[str]:
    for other in (_HEADING, _WIKI_LINK, _LINK, _HTML_TAG):
        prose = other.sub("\0", prose)
    labels = (each.rstrip("/-") for each in _TAG.findall(prose.replace("\0", ".")))
    return [each for each in labels if each.strip("0123456789/_-")]


def _lines_outside_code(text: str) -> Iterator[str]:
    fence, in_list, in_paragraph = "", False, False
    for line in text.split("\n"):
        if fence:
            mark = line.strip(" \t>")
            fence = "" if mark.startswith(fence) and not mark.strip(fence[0]) else fence
        elif not line.strip():
            in_paragraph = False
            yield ""
        elif line.startswith(("    ", "\t")) and not (
            in_list or in_paragraph or _LIST_ITEM.match(line)
        ):
            continue
        elif opening := _FENCE.match(line):
            fence, in_paragraph = opening[1], False
        else:
            in_list = bool(_LIST_ITEM.match(line)) or (
                in_list and (in_paragraph or line[0] in " \t")
            )
            in_paragraph = not _HEADING.match(line)
            yield line
