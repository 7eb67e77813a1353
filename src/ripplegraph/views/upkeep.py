"""The spaces of a workspace, its backups and its health."""

from collections.abc import Iterator

from ripplegraph.views.output import Line, Piece
from ripplegraph.views.text import Json, and_more, counted, short_time
from ripplegraph.views.writes import dry_run

_COUNTS = ("entities", "statements", "memories")
_NAMES_SHOWN = 20
_FATES: dict[str, Piece] = {
    "lost_spaces": ("Not in the backup, so lost: ", "bold yellow"),
    "replaced_spaces": "Set back to the backup's state: ",
}
_OUTCOMES = {
    "repaired": ("repaired", "green"),
    "repairable": ("repairable", "yellow"),
    "needs_restore": ("needs a restore", "bold red"),
}


def list_spaces(result: Json) -> Iterator[Line]:
    listed = result["spaces"]
    yield [(counted(result["total"], "space"), "bold")]
    if not listed:
        return
    width = min(max(len(each["name"]) for each in listed), 40)
    headings = "".join(f"{name:>12}" for name in _COUNTS)
    yield [(f"  {'':<{width}}{headings}  last written", "dim")]
    for each in listed:
        counts = "".join(f"{each[name]:>12,}" for name in _COUNTS)
        yield [f"  {each['name']:<{width}}{counts}  {short_time(each['written_at'])}"]
    if (shown := result["offset"] + len(listed)) < result["total"]:
        yield [(f"  and {result['total'] - shown:,} more; go on with --offset {shown}", "dim")]


def backup(result: Json) -> Iterator[Line]:
    size = (f" ({result['bytes'] / 1e6:,.1f} MB)", "dim")
    yield [
        "Backed up ",
        (counted(result["spaces"], "space"), "bold"),
        f" to {result['path']}",
        size,
    ]


def restore(result: Json) -> Iterator[Line]:
    verb = "Would restore " if result["dry_run"] else "Restored "
    yield [verb, (counted(result["spaces"], "space"), "bold"), f" to {result['workspace']}"]
    for key, fate in _FATES.items():
        if names := result[key][:_NAMES_SHOWN]:
            more = result[f"{key}_total"] - len(names)
            yield [fate, ", ".join(names), and_more(more)]
    yield from dry_run(result)


def doctor(result: Json) -> Iterator[Line]:
    findings = result["findings"]
    if_none = "it is empty" if result["is_empty"] else "nothing is wrong"
    verdict = counted(len(findings), "problem") if findings else if_none
    checked = f" and {counted(result['spaces'], 'space')}" if result["spaces"] else ""
    yield [f"Checked the database{checked}: ", (verdict, "bold")]
    for each in findings:
        place = f"In the space {each['space']}: " if each["space"] else ""
        yield ["  [", _OUTCOMES[each["outcome"]], f"] {place}{each['problem']}"]
    if count := result["leftover_files"]:
        verb = "Would delete" if result["dry_run"] else "Deleted"
        yield [(f"{verb} {counted(count, 'index file')} that nothing uses.", "dim")]
