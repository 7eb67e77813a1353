"""What a picture shows, in no format and with no positions."""

from typing import Literal, NamedTuple

INK, QUIET, PAPER = "#1f2933", "#5f6b7a", "#ffffff"


class Look(NamedTuple):
    fill: str
    border: str
    text: str


Role = Literal["start", "found", "passed", "hub", "cycle"]
LOOKS: dict[Role, Look] = {
    "start": Look("#134e6f", "#134e6f", PAPER),
    "found": Look("#e0f1fa", "#2b7fab", INK),
    "passed": Look(PAPER, "#9aa5b1", INK),
    "hub": Look("#fff4d6", "#b7791f", INK),
    "cycle": Look("#fdeaea", "#c53030", INK),
}


class Node(NamedTuple):
    id: str
    name: str
    level: int
    """How many steps from the start."""
    role: Role
    caption: str = ""
    share: float | None = None
    """Its density, as a part of the highest."""


class Edge(NamedTuple):
    """A fact, in its true direction."""

    source: str
    relation: str
    target: str
    marks: tuple[str, ...] = ()
    dates: str = ""
    holds: bool = True
    is_inferred: bool = False
    is_in_cycle: bool = False
    is_cross_link: bool = False
    """Whether it neither leads to an entity first nor closes a cycle."""

    @property
    def remark(self) -> str:
        return f" ({', '.join(self.marks)})" if self.marks else ""

    @property
    def label(self) -> str:
        return self.relation + self.remark

    @property
    def stroke(self) -> Literal["solid", "dashed", "dotted"]:
        if not self.holds:
            return "dashed"
        return "dotted" if self.is_inferred else "solid"

    @property
    def colour(self) -> str:
        if self.is_in_cycle:
            return LOOKS["cycle"].border
        return {"solid": "#6b7888", "dashed": "#9aa5b1", "dotted": "#7c4dbd"}[self.stroke]


class Drawing(NamedTuple):
    """The first node is the start."""

    title: str
    layout: Literal["rings", "layers", "chain"]
    nodes: list[Node]
    edges: list[Edge]
    notes: list[str]

    def numbers(self) -> dict[str, int]:
        """For formats in which not every id can name a node."""
        return {node.id: number for number, node in enumerate(self.nodes)}
