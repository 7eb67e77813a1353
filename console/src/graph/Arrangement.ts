import type { Fact } from "../operations";
import type { Job, Step } from "./layout";
import type { Drawing } from "./styling";

/** Runs the layout on a drawing. An entity that comes back returns to where it was. */
export class Arrangement {
  private worker = new Worker(new URL("layout.js", import.meta.url), { type: "module" });
  private positions = new Map<string, { x: number; y: number }>();
  private ids: string[] = [];
  private serial = 0;
  private shape = "";

  constructor(
    private drawing: Drawing,
    private onRunning: (isRunning: boolean) => void,
  ) {
    this.worker.onmessage = ({ data }: MessageEvent<Step>) => this.take(data);
  }

  positionOf(id: string, rank: number) {
    const [angle, radius] = [2.4 * rank, 14 * Math.sqrt(rank + 0.5)];
    return this.positions.get(id) ?? { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  }

  run(facts: Fact[], aspect: number) {
    const { drawing } = this;
    const shape = JSON.stringify([drawing.nodes().sort(), Math.round(facts.length / 8)]);
    if (shape === this.shape) return;
    this.shape = shape;
    this.ids = drawing.nodes();
    const places = new Map(this.ids.map((id, at) => [id, at]));
    const news = this.ids.filter((id) => !this.positions.has(id));
    const anchors = new Map<string, string>();
    for (const { source, target } of facts) {
      if (this.positions.has(source)) anchors.set(target, source);
      if (this.positions.has(target)) anchors.set(source, target);
    }
    for (const [at, id] of news.entries()) {
      const beside = this.positions.get(anchors.get(id) ?? id);
      const [x, y] = [20 * Math.cos(2.4 * at), 20 * Math.sin(2.4 * at)];
      if (beside) drawing.mergeNodeAttributes(id, { x: beside.x + x, y: beside.y + y });
    }
    this.onRunning(true);
    this.worker.postMessage({
      serial: ++this.serial,
      bodies: drawing.mapNodes((_, { x, y, size }) => ({ x, y, radius: size })),
      links: facts.map(({ source, target }) => ({
        source: places.get(source) as number,
        target: places.get(target) as number,
      })),
      heat: Math.min(1, 0.12 + news.length / Math.max(this.ids.length, 1)),
      aspect,
    } satisfies Job);
  }

  stop() {
    this.worker.terminate();
  }

  private take({ serial, positions, isSettled }: Step) {
    if (serial !== this.serial) return;
    for (const [at, id] of this.ids.entries()) {
      this.positions.set(id, { x: positions[2 * at] ?? 0, y: positions[2 * at + 1] ?? 0 });
    }
    this.drawing.updateEachNodeAttributes(
      (id, node) => Object.assign(node, this.positions.get(id)),
      {
        attributes: ["x", "y"],
      },
    );
    if (isSettled) this.onRunning(false);
    else requestAnimationFrame(() => this.worker.postMessage(serial));
  }
}
