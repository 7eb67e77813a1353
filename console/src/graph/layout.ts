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
const MOST_STRETCH = 1.35;

function start({ bodies, links, heat, aspect }: Job) {
  const stretch = Math.min(2.2, Math.max(0.55, aspect)) ** 0.5;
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

/** The positions, stretched a little towards the window's shape so that they fill it. */
function filling(bodies: Body[], aspect: number) {
  const extent = (values: number[]) => Math.max(...values) - Math.min(...values) || 1;
  const shape = extent(bodies.map(({ x = 0 }) => x)) / extent(bodies.map(({ y = 0 }) => y));
  const stretch = Math.min(MOST_STRETCH, Math.max(1 / MOST_STRETCH, aspect / shape));
  return Float32Array.from(bodies.flatMap(({ x = 0, y = 0 }) => [x * stretch, y]));
}

let serial = 0;
let aspect = 1;
let simulation: Simulation<Body, undefined>;
/** It waits when it is this far ahead of the picture, so that a small graph is seen to unfold. */
let ticksAllowed = 0;
let isAwaited = false;
let timer = 0;

function advance() {
  const deadline = performance.now() + MILLISECONDS_A_STEP;
  const isSettled = () => simulation.alpha() < simulation.alphaMin();
  for (; ticksAllowed && !isSettled() && performance.now() < deadline; ticksAllowed--)
    simulation.tick();
  if (isAwaited) {
    const positions = filling(simulation.nodes(), aspect);
    postMessage({ serial, positions, isSettled: isSettled() } satisfies Step);
  }
  isAwaited = false;
  if (ticksAllowed && !isSettled()) timer = setTimeout(advance);
}

/** A job starts a layout. Its serial number asks for the next step, once the last is drawn. */
addEventListener("message", ({ data }: MessageEvent<Job | number>) => {
  if (typeof data !== "number")
    [serial, aspect, simulation] = [data.serial, data.aspect, start(data)];
  else if (data !== serial) return;
  [ticksAllowed, isAwaited] = [TICKS_A_STEP, true];
  clearTimeout(timer);
  advance();
});
