/** Where the entities of a pebble search stand: each on its ring, under the path that leads to it. */
import type { DenseNode, Link, PebbleResult } from "../operations";

export interface Stop {
  id: string;
  name: string;
  depth: number;
  parent?: Stop;
  step?: Link;
  dense?: DenseNode;
  children: Stop[];
  angle: number;
  x: number;
  y: number;
  radius: number;
}

export interface Pond {
  stops: Stop[];
  centre: { x: number; y: number };
  rings: { rx: number; ry: number }[];
}

export function pondOf(result: PebbleResult, width: number, height: number): Pond {
  const blank = { angle: 0, x: 0, y: 0, radius: 4.5 };
  const root: Stop = {
    ...blank,
    id: result.start_node,
    name: result.start_label,
    depth: 0,
    children: [],
    radius: 9,
  };
  const stops = new Map([[root.id, root]]);
  const most = Math.max(1, ...result.dense_nodes.map((node) => node.density));
  const largest = Math.min(
    24,
    Math.min(width, height) / 22,
    (2.2 * Math.min(width, height)) / (2 * result.dense_nodes.length + 1),
  );
  for (const node of result.dense_nodes) {
    let at = root;
    for (const step of node.path_steps) {
      if (!stops.has(step.uri)) {
        const stop = {
          ...blank,
          id: step.uri,
          name: step.label,
          depth: at.depth + 1,
          parent: at,
          step,
          children: [],
        };
        stops.set(step.uri, stop);
        at.children.push(stop);
      }
      at = stops.get(step.uri) as Stop;
    }
    Object.assign(at, {
      dense: node,
      radius: Math.max(6, largest * Math.sqrt(node.density / most)),
    });
  }

  const leaves = [...stops.values()].filter((stop) => !stop.children.length).length;
  let turn = 0;
  (function spread(stop: Stop) {
    stop.children.forEach(spread);
    const [first, last] = [stop.children[0], stop.children.at(-1)];
    stop.angle =
      first && last
        ? (first.angle + last.angle) / 2
        : (2 * Math.PI * (0.5 + turn++)) / leaves - Math.PI / 2;
  })(root);

  const centre = { x: width / 2, y: height / 2 };
  const room = { x: centre.x - Math.min(190, 0.11 * width), y: centre.y - largest - 26 };
  const [rx, ry] = [Math.min(room.x, 1.45 * room.y), Math.min(room.y, 1.45 * room.x)];
  const reach = (depth: number) => depth / result.hops;
  for (const stop of stops.values()) {
    stop.x = centre.x + reach(stop.depth) * rx * Math.cos(stop.angle);
    stop.y = centre.y + reach(stop.depth) * ry * Math.sin(stop.angle);
  }
  const rings = Array.from({ length: result.hops }, (_, at) => ({
    rx: reach(at + 1) * rx,
    ry: reach(at + 1) * ry,
  }));
  return { stops: [...stops.values()], centre, rings };
}

/** A curve that leaves its parent outwards, and meets its ring squarely. */
export function curveTo(stop: Stop, centre: Pond["centre"]): string {
  const parent = stop.parent as Stop;
  const scaled = (each: Stop) => {
    const factor = (stop.depth - 0.5) / (each.depth || 1);
    return `${centre.x + factor * (each.x - centre.x)},${centre.y + factor * (each.y - centre.y)}`;
  };
  return `M${parent.x},${parent.y} C${scaled(parent)} ${scaled(stop)} ${stop.x},${stop.y}`;
}
