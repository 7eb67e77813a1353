/** The force-directed layout, in a worker so that the picture can be panned while it runs. */
import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type Simulation,
} from "d3-force";

export interface Body {
  x?: number;
  y?: number;
  radius: number;
}

export interface Job {
  serial: number;
  bodies: Body[];
  links: { source: number; target: number }[];
  /** From 0 to 1: how far things may move. */
  heat: number;
  aspect: number;
}

export interface Step {
  serial: number;
  positions: Float32Array;
  isSettled: boolean;
}

const MILLISECONDS_A_STEP = 25;
const TICKS_A_STEP = 12;

let serial = 0;
let simulation: Simulation<Body, undefined>;

function start({ bodies, links, heat, aspect }: Job) {
  const stretch = Math.min(2.2, Math.max(0.55, aspect)) ** 0.75;
  return forceSimulation(bodies)
    .stop()
    .alpha(heat)
    .alphaDecay(0.03)
    .alphaMin(0.005)
    .force("link", forceLink(links).distance(42))
    .force("charge", forceManyBody().strength(-130))
    .force(
      "collide",
      forceCollide<Body>((body) => 1.4 * body.radius + 5),
    )
    .force("x", forceX().strength(0.1 / stretch))
    .force("y", forceY().strength(0.1 * stretch));
}

/** A job starts a layout. Its serial number asks for the next step, once the last is drawn. */
addEventListener("message", ({ data }: MessageEvent<Job | number>) => {
  if (typeof data !== "number") [serial, simulation] = [data.serial, start(data)];
  else if (data !== serial) return;
  const deadline = performance.now() + MILLISECONDS_A_STEP;
  for (let tick = 0; tick < TICKS_A_STEP && performance.now() < deadline; tick++) simulation.tick();
  const positions = Float32Array.from(simulation.nodes().flatMap(({ x = 0, y = 0 }) => [x, y]));
  postMessage({
    serial,
    positions,
    isSettled: simulation.alpha() < simulation.alphaMin(),
  } satisfies Step);
});
