"""Who a cue is said of, and whether it is asserted, denied or said to be over."""

from collections.abc import Iterator
from typing import NamedTuple

from ripplegraph.infer.patterns import words
from ripplegraph.infer.patterns.cues import Cue, Form
from ripplegraph.infer.patterns.phrases import NAMES, NOMINAL, SELF, Phrase, Standing
from ripplegraph.infer.patterns.statement import Statement
from ripplegraph.infer.patterns.tokens import Kind


class Claim(NamedTuple):
    subject: Phrase
    cue: Cue
    object: Phrase
    is_ending: bool


class Clause(NamedTuple):
    subjects: list[Phrase]
    stop: int  # where its subject ends


_STOPPED = frozenset(("stopped", "quit", "ceased"))
_VERB_GROUP = words.AUXILIARIES | words.ADVERBS | _STOPPED | {"not", "no", "longer", "never"}
_UNASSERTED = words.MODALS | words.NEGATIONS
_BREAKS = words.CLAUSE_OPENERS | {",", ":", "and", "—", "–", "-", "--"}
_MOST_SUBJECTS = 8
_LASTING = frozenset(("built", "written", "implemented"))


def claims(statement: Statement) -> Iterator[Claim]:
    if not statement.cues or not words.HEDGES.isdisjoint(statement.words):
        return
    if statement.words[0] in words.CONDITIONS:
        return
    clauses = _clauses(statement)
    for at, cue in statement.cues.items():
        if not words.DOUBTS.isdisjoint(statement.words[:at]):
            return
        start = at
        while start and statement.words[start - 1] in _VERB_GROUP:
            start -= 1
        group = statement.words[start:at]
        if start > 2 and statement.words[start - 2 : start] == ["in", "turn"]:
            start -= 2
        is_ending = _is_ending(statement, at, group)
        if is_ending is None:
            continue
        subjects = _subjects(statement, clauses, start, at)
        if not 0 < len(subjects) <= _MOST_SUBJECTS:
            continue
        for thing in statement.objects(at + len(cue.words), cue):
            for subject in subjects:
                if _is_plausible(statement, subject, cue, thing):
                    yield Claim(subject, cue, thing, is_ending)


def _is_plausible(statement: Statement, subject: Phrase, cue: Cue, thing: Phrase) -> bool:
    if not cue.is_loose:
        return True
    if any(each.standing is Standing.PLAIN and not each.is_component for each in (subject, thing)):
        return False
    name = statement.written[thing.start : thing.stop]
    if cue.words[0].startswith(("cover", "validat", "verif")):
        tester = thing if cue.is_reversed else subject
        return tester.standing is not Standing.SELF and _is_test(statement, tester)
    if cue.relation == "part_of" and cue.is_reversed and subject.standing is Standing.SELF:
        # "It contains the Wayland backend" makes no part of Wayland.
        return thing.standing is not Standing.PLAIN and not (
            thing.is_labelled and name[0].isupper()
        )
    return cue.relation != "derived_from" or name.lower() not in words.LANGUAGES


def _is_test(statement: Statement, phrase: Phrase) -> bool:
    """Whether its name, or the label after it, says that it is a test."""
    name = statement.written[phrase.start : phrase.stop + len(" suite")].lower()
    return any(word in name for word in ("test", "spec", "suite", "e2e"))


def _is_ending(statement: Statement, at: int, group: list[str]) -> bool | None:
    """None if the verb group states neither a present fact nor the end of one."""
    cue = statement.cues[at]
    has_be = not words.BE.isdisjoint(group)
    if "never" in group or "had" in group or "be" in group:
        return None
    if "not" in group:
        rest = " ".join(statement.words[at : at + 12])
        is_over = "anymore" in rest or "any more" in rest or "any longer" in rest
        return True if is_over and cue.form is not Form.END and _STOPPED.isdisjoint(group) else None
    if "longer" in group or not _STOPPED.isdisjoint(group):
        return True
    if "no" in group:
        return None
    if cue.form is Form.END:
        return None if has_be and len(cue.words) == 1 else True
    if "was" in group or "were" in group or "did" in group or "originally" in group:
        is_lasting = cue.words[0] in _LASTING and "originally" not in group
        is_origin = cue.relation == "derived_from"
        return False if cue.form is Form.STATE and (is_lasting or is_origin) else None
    if cue.form is Form.GERUND:
        return False if has_be else None
    return None if has_be and cue.form is not Form.STATE else False


def _clauses(statement: Statement) -> list[Clause]:
    """The subjects that open a clause, in order. One that cannot be named has no phrases."""
    found: list[Clause] = []
    for at in range(statement.length):
        if found and at < found[-1].stop:
            continue
        before = statement.words[at - 1]
        is_reported = before == "that" and statement.words[at - 2] in words.REPORTS
        if at and before not in _BREAKS and not is_reported:
            if statement.words[at] in words.PRONOUNS and statement.is_predicate(at + 1):
                found.append(Clause([], at + 1))
            continue
        clause = _clause_at(statement, at, found)
        if clause and (not at or _has_verb(statement, clause.stop)):
            found.append(clause)
    return found


def _has_verb(statement: Statement, at: int) -> bool:
    return statement.is_predicate(at) or statement.words[at] in _STOPPED


def _clause_at(statement: Statement, at: int, earlier: list[Clause]) -> Clause | None:
    word = statement.words[at]
    if word == "it":
        if not earlier:
            return Clause([SELF], at + 1)
        has_rival = any(
            each.kind in NOMINAL for each in statement.tokens[earlier[-1].stop + 3 : at]
        )
        has_rival |= any(each.kind in NAMES for each in statement.tokens[earlier[-1].stop : at])
        is_joined = statement.words[at - 1] in ("and", "but")
        is_clear = len(earlier[-1].subjects) == 1 and (is_joined or not has_rival)
        return Clause(earlier[-1].subjects if is_clear else [], at + 1)
    if word in words.PRONOUNS:
        return Clause([], at + 1)
    if word in ("the", "this") and _is_self_noun(statement, at + 1):
        return Clause([SELF], at + 2)
    if not at and _has_verb(statement, at):
        return Clause([SELF], 0)
    if not at and 0 in statement.cues and statement.cues[0].form is Form.STATE:
        return Clause([SELF], 0)
    items = statement.subjects(at)
    if not items:
        return None
    if at and len(items) > 1 and _is_in_predicate(statement, at, earlier):
        return None
    phrases = [each.phrase for each in items if each.phrase]
    return Clause(phrases, items[-1].stop)


def _is_self_noun(statement: Statement, at: int) -> bool:
    token = statement.tokens[at]
    return (
        token.kind is Kind.WORD and token.word in words.SELF_NOUNS and _has_verb(statement, at + 1)
    )


def _is_in_predicate(statement: Statement, at: int, earlier: list[Clause]) -> bool:
    """In "A uses B, C and D uses E", C is no subject."""
    return bool(earlier) and statement.words[at - 1] == "," and any(c < at for c in statement.cues)


def _subjects(statement: Statement, clauses: list[Clause], start: int, at: int) -> list[Phrase]:
    """The subjects of the cue at `at`, whose verb group begins at `start`."""
    cue, group = statement.cues[at], statement.words[start:at]
    has_auxiliary = not words.AUXILIARIES.isdisjoint(group)
    is_bare_state = cue.form is Form.STATE and not has_auxiliary
    is_bare_base = cue.form is Form.BASE and not has_auxiliary
    if not start:
        is_order = is_bare_base or "do" in group or (is_bare_state and _is_fronted(statement, at))
        return [] if is_order else [SELF]
    clause = next((each for each in reversed(clauses) if each.stop <= start), None)
    before = statement.words[start - 1]
    if before in words.RELATIVES:
        return _antecedent(statement, clause, start - 1, cue)
    if clause is None:
        return []
    if is_bare_base and len(clause.subjects) == 1 and not _is_plural(statement, clause):
        return []
    between = statement.words[clause.stop : start]
    if not between:
        is_noun_phrase = is_bare_state and cue.words[0] not in ("started", "began")
        if is_noun_phrase and any(statement.is_predicate(i) for i in range(at, statement.length)):
            return []
        return clause.subjects
    if before == "," and between[0] == "," and between.count(",") <= 2 and not is_bare_base:
        if len(between) == 1:
            return clause.subjects if is_bare_state else []
        if between[1] in words.RELATIVES or not is_bare_state:
            return clause.subjects
    if before in ("and", "but", ","):
        return clause.subjects if _is_coordinated(statement, clause, start, at) else []
    if is_bare_state and _is_definition(statement, clause, start):
        return clause.subjects
    return []


def _is_fronted(statement: Statement, at: int) -> bool:
    """As in "Based on the logs, we restarted it" and "Included in X are Y and Z"."""
    first = statement.item(at + len(statement.cues[at].words), is_object=True)
    if first and statement.words[first.stop] in words.BE:
        return True
    rest = range(at + 1, statement.length)
    comma = next((i for i in rest if statement.words[i] == ","), statement.length)
    for i in range(comma, statement.length):
        if statement.words[i] in words.RELATIVES:
            break
        is_joined = statement.words[i - 1] in ("and", ",")
        if statement.words[i] in words.PRONOUNS or (statement.is_predicate(i) and not is_joined):
            return True
    return False


def _is_plural(statement: Statement, clause: Clause) -> bool:
    head = statement.tokens[clause.stop - 1]
    return head.kind is Kind.KNOWN or (head.word.endswith("s") and clause.stop > 1)


def _is_coordinated(statement: Statement, clause: Clause, start: int, at: int) -> bool:
    """Whether the cue is a further predicate of the clause, as in "A is fast and uses B"."""
    cue = statement.cues[at]
    between = statement.words[clause.stop : start]
    opener = clause.stop
    if between[0] == "," and between.count(",") > 1:
        opener += between.index(",", 1) + 1
        between = statement.words[opener:start]
    if len(between) < 2 or not (_has_verb(statement, opener) or opener in statement.cues):
        return False
    if not words.SUBORDINATORS.isdisjoint(between):
        return _is_defining_relative(statement, clause, between)
    if cue.form is Form.SINGULAR or not words.AUXILIARIES.isdisjoint(statement.words[start:at]):
        return True
    if not _UNASSERTED.isdisjoint(between) or "was" in between:
        return False
    if cue.form is Form.BASE:
        return opener in statement.cues and "to" not in between
    is_described = between[0] == "is" and between[1] in words.ARTICLES
    return statement.words[start - 1] != "," or is_described or opener == 0


def _is_defining_relative(statement: Statement, clause: Clause, between: list[str]) -> bool:
    found = [i for i, word in enumerate(between) if word in words.SUBORDINATORS]
    return (
        len(found) == 1
        and between[found[0]] in words.RELATIVES
        and _UNASSERTED.isdisjoint(between)
        and statement.is_predicate(clause.stop + found[0] + 1)
        and _is_definition(statement, clause, clause.stop + found[0])
    )


def _is_definition(statement: Statement, clause: Clause, stop: int) -> bool:
    """Whether the clause reads "X is a small web framework" up to `stop`."""
    at = clause.stop
    if statement.words[at] not in ("is", ",") or statement.words[at + 1] not in words.ARTICLES:
        return False
    return at + 2 < stop and all(
        token.kind in NOMINAL or token.word in (",", "and", "very")
        for token in statement.tokens[at + 2 : stop]
    )


def _antecedent(statement: Statement, clause: Clause | None, at: int, cue: Cue) -> list[Phrase]:
    if clause and _is_definition(statement, clause, at):
        return clause.subjects
    has_comma = statement.words[at - 1] == ","
    stop = first = at - has_comma
    while first and statement.tokens[first - 1].kind in NOMINAL:
        first -= 1
    item = statement.item(first, is_object=False)
    if not item or not item.phrase or item.stop != stop or cue.form is Form.BASE:
        return []
    while first and statement.words[first - 1] in words.DETERMINERS:
        first -= 1
    # After a preposition, "which" may as well mean something further back.
    follows_cue = statement.tokens[first - 1].kind is Kind.VERB
    if not has_comma or not (follows_cue or not first or statement.words[first - 1] == "and"):
        return []
    return [item.phrase] if item.phrase.standing is not Standing.PLAIN or not first else []
