"""Words that lean towards code or a technique. They only choose among a type's meanings."""

import re
from collections.abc import Iterable

from ripplegraph.research.shapes import CODE, TECHNICAL, Modality

_LONGEST = 200
_TOKEN = re.compile(r"[^\W\d_]+[+#]*")
_JARGON = re.compile(
    r"\b(?:algorithm|comput(?:ation|ab|ing|e[sd]?\b)|mathematic|program(?:ming|s\b)|software"
    r"|processor|compil|encod|encrypt|notation|(?:data|bits?|typed|typeless)\b|neural network)\w*",
    re.IGNORECASE,
)
_LANGUAGES = """ada algol apl assembly awk bash basic c c# c++ clojure cobol css dart elixir elm
    erlang f# forth fortran go golang groovy haskell html java javascript julia kotlin lisp lua
    matlab nim ocaml pascal perl php powershell prolog python r racket ruby rust scala scheme simula
    smalltalk solidity sql swift tcl typescript verilog vhdl zig"""
_OF_SOFTWARE = """api backend build cli cloud command container database debian desktop frontend
    git gui http ide js kernel linux npm orm software terminal unix web"""
_OF_TECHNIQUES = """algebraic algorithmic asymptotic automata backpropagation bayesian binary
    boolean bytecode cache caching classification closure clustering combinatorial compilation
    complexity compression computability computational concurrency consensus consistency
    convolution convolutional cryptographic deadlock decidability derivative differential
    distributed eigenvalue eigenvector embedding encapsulation encryption entropy factorization
    fourier garbage gaussian gradient graph halting hash hashing heap idempotence inference integer
    integral interpolation linear markov mathematical matrix memoization monad mutex neural
    normalization np numerical optimization overfitting parallelism parsing pointer polymorphism
    polynomial prime probabilistic probability programming quantum queue recursion recursive
    regression regularization replication routing scheduling semaphore serialization sharding sort
    sorting stack statistical stochastic tensor tokenization topology turing typing variance vector
    virtualization"""
_LEANINGS: dict[str, Modality] = {
    **dict.fromkeys(f"{_LANGUAGES} {_OF_SOFTWARE}".split(), CODE),
    **dict.fromkeys(_OF_TECHNIQUES.split(), TECHNICAL),
}


def jargon_in(summary: str) -> str | None:
    found = _JARGON.search(summary[:_LONGEST])
    return found[0] if found else None


def leanings(words: Iterable[str]) -> set[Modality]:
    return {_LEANINGS[word] for word in words if word in _LEANINGS}


def leaning_of_name(name: str) -> Modality | None:
    """A language must be the whole name, its version aside: Basic English is not code."""
    words = _TOKEN.findall(name[:_LONGEST].lower())
    if len(words) == 1 and words[0] in _LANGUAGES.split():
        return CODE
    return TECHNICAL if TECHNICAL in leanings(words) else None
