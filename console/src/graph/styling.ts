/** How entities and facts look, given what has the reader's attention. */
import type { MultiDirectedGraph } from "graphology";
import type { Fact, GraphNode } from "../operations";
import { isInferred } from "../parts/records";
import { colour, hueOf } from "../theme";

export interface NodeLook {
  node: GraphNode;
  x: number;
  y: number;
  size: number;
  color?: string;
  opacity?: number;
}

export interface EdgeLook {
  fact: Fact;
  isEnded: boolean;
  size?: number;
  color?: string;
  opacity?: number;
  gap?: string;
  head?: string;
  zIndex?: number;
}

export type Drawing = MultiDirectedGraph<NodeLook, EdgeLook>;

export interface Attention {
  selected?: string;
  hovered?: string;
  expanded: string[];
  /** Letters that a name must have. */
  typed: string;
  path?: { nodes: string[]; facts: Fact[] };
}

/** What is lit. With no nodes, everything is. */
export interface Spotlight {
  nodes?: Set<string>;
  edges: Set<string>;
}

const FEW_FACTS = 60;
const MANY_FACTS = 1000;
const SYMMETRIC = new Set(["co_occurs_with", "similar_to", "very_similar_to"]);

export function spotlightOn(
  drawing: Drawing,
  { selected, hovered, typed, path }: Attention,
): Spotlight {
  const centre = hovered ?? (path ? undefined : selected);
  if (typed) {
    const fits = (_: string, { node }: NodeLook) =>
      node.name.toLowerCase().includes(typed.toLowerCase());
    return { nodes: new Set(drawing.filterNodes(fits)), edges: new Set() };
  }
  if (centre && drawing.hasNode(centre)) {
    return {
      nodes: new Set([centre, ...drawing.neighbors(centre)]),
      edges: new Set(drawing.edges(centre)),
    };
  }
  return { nodes: path && new Set(path.nodes), edges: new Set(path?.facts.map((fact) => fact.id)) };
}

export function sizer(nodes: GraphNode[], area: number) {
  const most = Math.log1p(Math.max(4, ...nodes.map((node) => node.density)));
  const room = Math.min(1.6, Math.max(0.5, Math.sqrt(area / Math.max(nodes.length, 1)) / 72));
  return (node: GraphNode) => room * (3.8 + 13 * (Math.log1p(node.density) / most) ** 2.6);
}

export function paint(drawing: Drawing, lit: Spotlight) {
  const colours = new Map<string, string>();
  const named = (name: string) => colours.get(name) ?? colours.set(name, colour(name)).get(name);
  drawing.updateEachNodeAttributes((id, look) => ({
    ...look,
    color: named(hueOf(look.node.type)),
    opacity: !lit.nodes || lit.nodes.has(id) ? 1 : 0.22,
  }));
  const edgeLook = (id: string, look: EdgeLook) => {
    const { fact, isEnded } = look;
    const isLit = lit.edges.has(id);
    const kind = isEnded ? "ended" : isInferred(fact) ? "inferred" : isLit ? "accent" : "edge";
    return {
      ...look,
      color: named(kind),
      opacity: isLit ? 1 : lit.nodes ? 0.3 : drawing.size > MANY_FACTS ? 0.55 : 1,
      size:
        (isLit || drawing.size < FEW_FACTS ? 2.4 : 1.6) +
        Math.min(1.5, Math.log10(Math.max(1, fact.weight))),
      gap: isEnded || isInferred(fact) ? "#00000000" : named(kind),
      head: SYMMETRIC.has(fact.relation) ? "none" : "arrow",
    };
  };
  // Without this hint sigma repaints in place, which fails for edges that it has yet to draw.
  drawing.updateEachEdgeAttributes(edgeLook, { attributes: ["zIndex"] });
}
