"""What a type, a summary or a name says about the search that suits an entity. English only."""

import re
from functools import lru_cache

from ripplegraph.model.names import local_name, relation_name
from ripplegraph.research.hints import leanings
from ripplegraph.research.shapes import CODE, OTHER, TECHNICAL, WEB, Modality

Options = tuple[Modality, ...]
"""The modalities that a piece of evidence allows, the likeliest first. Empty if it says nothing."""

_PEOPLE = """person people human man woman child individual user employee colleague friend customer
    contact member author writer poet novelist playwright screenwriter journalist editor critic
    actor actress comedian director producer artist painter sculptor photographer designer
    architect musician singer songwriter composer rapper drummer dancer performer presenter
    scientist researcher scholar professor teacher student philosopher historian engineer inventor
    developer programmer founder entrepreneur businessman executive manager ceo investor lawyer
    judge doctor politician president minister senator governor officeholder leader monarch king
    queen emperor officer soldier athlete player footballer coach spouse winner nominee
    mathematician physicist chemist economist logician"""
_ORGANISATIONS = """organization organisation org company corporation business firm startup vendor
    supplier manufacturer publisher employer bank airline studio agency institution institute
    university college school academy laboratory lab department ministry government parliament
    legislature council committee party association society foundation charity federation league
    club team band orchestra army navy military museum hospital broadcaster record_label
    television_network tv_network musical_group"""
_PLACES = """place location country nation republic kingdom empire province region county district
    municipality borough city town village capital settlement suburb neighborhood neighbourhood
    territory continent island river lake sea ocean mountain park airport station stadium venue
    building campus street prefecture commune birthplace headquarters gpe loc"""
_SOFTWARE = """software code codebase repository repo framework package module sdk api cli plugin
    compiler interpreter runtime database dbms toolkit microservice app application crate
    programming_language query_language scripting_language software_library code_library
    operating_system computer_program search_engine web_server web_browser text_editor
    software_project software_system source_code daemon middleware firmware debugger linter
    formatter parser bundler transpiler linker assembler profiler emulator installer ide orm addon
    webapp backend frontend kernel toolchain codec package_manager window_manager code_editor
    device_driver game_engine virtual_machine message_broker message_queue test_runner
    linux_distribution file_system filesystem markup_language data_store datastore"""
_TECHNIQUES = """algorithm theory theorem lemma conjecture technique protocol architecture
    calculus algebra logic equation formula heuristic paradigm cipher encoding formalism automaton
    optimizer learning computing computation cryptography mathematics data_structure design_pattern
    neural_network language_model learning_model statistical_model file_format data_format
    technical_concept mathematical_concept scientific_concept computer_science loss_function
    correcting_code hash_function
    activation_function abstract_machine methodology axiom corollary estimator classifier
    notation data_type complexity_class probability_distribution statistic regression
    serialization cryptosystem checksum"""
_OTHER_THINGS = """film movie series show sitcom episode album song single book novel poem paper
    article publication document report magazine game award prize medal honor honour trophy
    ceremony event festival conference election war battle conflict tournament championship
    olympics season genre style music sport disease disorder illness symptom drug compound food
    animal plant species instrument currency religion ethnicity ethnic_group profession occupation
    position role degree gender emotion phenomenon mental_state philosophy philosophical_concept
    character ticket issue task milestone status meeting machine computer device vehicle
    natural_language spoken_language human_language
    television_program tv_program radio_program space_program creative_work treaty agreement
    legislation painting recipe dish hobby car_model business_model"""
_CODE_AS_A_TYPE = "program utility script server shell browser binding wrapper"
_TECHNIQUE_AS_A_TYPE = "metric distribution transform specification format"
_PLAIN_IN_A_NAME = frozenset(f"{_CODE_AS_A_TYPE} {_TECHNIQUE_AS_A_TYPE}".split())
"""As in Apollo program, or income distribution."""
_AMBIGUOUS: dict[Options, str] = {
    (OTHER, TECHNICAL): """concept idea topic subject field discipline notion term principle problem
        law rule thesis hypothesis paradox property practice approach strategy process structure
        measure operation""",
    (OTHER, CODE): "language product project gem system engine extension",
    (CODE, OTHER): _CODE_AS_A_TYPE,
    (CODE, TECHNICAL, OTHER): "technology tech tool platform component function",
    (CODE, WEB): "library service",
    (WEB, CODE): "client",
    (TECHNICAL, CODE, OTHER): f"method pattern standard mechanism {_TECHNIQUE_AS_A_TYPE}",
    (TECHNICAL, CODE, WEB, OTHER): "model",
    (WEB, OTHER): "state group site area",
}
_NOUNS: dict[str, Options] = {
    noun: options
    for options, nouns in {
        (WEB,): f"{_PEOPLE} {_ORGANISATIONS} {_PLACES}",
        (CODE,): _SOFTWARE,
        (TECHNICAL,): _TECHNIQUES,
        (OTHER,): _OTHER_THINGS,
        **_AMBIGUOUS,
    }.items()
    for noun in nouns.split()
}
_PERSON_NOUNS = frozenset(_PEOPLE.split())
_PROFESSION = re.compile(r"\w{3,}(?:ologist|ician|[aro]nist|arist)")

_LONGEST = 200
_WORD = re.compile(r"[^\W\d_]+")
_CLASS_WRAPPING = re.compile(r"^(?:wordnet|wikicat|wikicategory)[_ ]|[_ ]\d{6,}$|^\w+:(?=\w)")
_AFTER_THE_HEAD = re.compile(
    r"[,;:(]|\.(?:\s|$)|\s(?:of|in|on|at|by|for|from|to|with|that|which|who|whose|where|and"
    r"|based|located|used|written|made|\w{3,}ed(?= (?:by|in|at|for|to|as|on)\b))\s"
)
_COPULA = re.compile(r"^[^.]{0,80}?\b(?:is|was) (?:an?|the) ")
_QUALIFIER = re.compile(r"\(([^()]+)\)$")
_CODE_NAME = re.compile(
    r"[\w-]+\.(?:js|py|rs|ts|jl|NET)|Py[A-Z]\w+|\w+[a-z](?:Py|DB|SQL|JS)"
    # As registries and distributions name packages.
    r"|@[a-z][\w.-]*/[\w.-]+|lib[a-z][a-z\d.+-]*\d"
    r"|(?:python\d?|node|golang|ruby|rust|php|perl|lua|r-cran)-[a-z\d.+-]+"
    r"|[a-z][a-z\d.+-]*-(?:dev|perl|java|js|rs|py|cli|sdk|utils)"
)
_WEB_NAME = re.compile(
    r"^(?:Dr|Prof|Mr|Mrs|Ms|Sir|Dame)\.? [A-Z]|^[A-Z][a-z]+ [A-Z]\. [A-Z][a-z]+$"
    r"|\b(?:A?FC|F\.C|Inc|Ltd|LLC|GmbH|Corp)\b"
)


@lru_cache(maxsize=4096)
def type_in_words(written: str) -> str:
    """`football team` for `wordnet_football_team_108080025` or `dbo:FootballTeam`."""
    bare = _CLASS_WRAPPING.sub("", local_name(written)[:_LONGEST])
    return relation_name(bare).replace("_", " ")


@lru_cache(maxsize=4096)
def of_type(written: str) -> Options:
    """The words before an ambiguous head may settle it: a build system is code."""
    words = _head_phrase(type_in_words(written))
    options, leaning = _of_head(words), leanings(words[:-1])
    return tuple(each for each in options if each in leaning) or options


def of_summary(summary: str) -> tuple[Options, str]:
    """Goes by what its opening calls the entity, and returns those words too."""
    words = _head_phrase(_COPULA.sub("", summary[:_LONGEST]))
    return _of_head(words), " ".join(words[-2:])


def of_name(name: str) -> Options:
    name = name[:_LONGEST].replace("_", " ")
    if (qualifier := _QUALIFIER.search(name)) and (options := of_type(qualifier[1])):
        return options
    if _CODE_NAME.fullmatch(name):
        return (CODE,)
    words = _head_phrase(name)
    options = _of_head(words)
    # "Record producer" and "City" name kinds, and not anyone or anywhere.
    if WEB in options and (words[-1] in _PERSON_NOUNS or " " not in name or name.islower()):
        return ()
    if len(options) > 1 and words[-1].removesuffix("s") in _PLAIN_IN_A_NAME:
        return tuple(sorted(options, key=lambda each: each != OTHER))
    return options or ((WEB,) if _WEB_NAME.search(name) else ())


def _head_phrase(text: str) -> list[str]:
    return _WORD.findall(_AFTER_THE_HEAD.split(text.lower(), maxsplit=1)[0])


def _of_head(words: list[str]) -> Options:
    """The last word of an English noun phrase says what it is: a software company is a company."""
    if not words:
        return ()
    last = words[-1]
    forms = (last, last.removesuffix("s"), last.removesuffix("ies") + "y")
    for before in (f"{words[-2]}_" if len(words) > 1 else "", ""):
        for form in forms:
            if options := _NOUNS.get(before + form):
                return options
    return (WEB,) if _PROFESSION.fullmatch(forms[1]) else ()
