import type { Renderer } from "./renderer";

const CLOSEST = 0.3;
/** The rest is for the names. */
const SHARE_FILLED = { width: 0.62, height: 0.82 };
const GLIDE = { duration: matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 350 };

/** Brings some entities close, and afterwards goes back to where the reader was. */
export class Framing {
  private framed = "";
  private before?: { x: number; y: number; ratio: number };

  constructor(private sigma: Renderer) {}

  /** The same ones are framed once, so that the reader may pan and zoom from there. */
  frame(ids: string[]) {
    const { sigma } = this;
    const [camera, size] = [sigma.getCamera(), sigma.getDimensions()];
    const wanted = ids.length ? JSON.stringify([ids.toSorted(), size]) : "";
    if (wanted === this.framed) return;
    this.framed = wanted;
    if (!ids.length) {
      camera.animate(this.before ?? {}, GLIDE);
      this.before = undefined;
      return;
    }
    this.before ??= camera.getState();
    const points = ids.map((id) => sigma.graphToViewport(sigma.getGraph().getNodeAttributes(id)));
    const [x, y] = [spanOf(points.map(({ x }) => x)), spanOf(points.map(({ y }) => y))];
    const filled = Math.max(
      x.length / (SHARE_FILLED.width * size.width),
      y.length / (SHARE_FILLED.height * size.height),
    );
    const ratio = Math.max(CLOSEST, camera.ratio * filled);
    if (ratio >= 1) camera.reset(GLIDE);
    else
      camera.animate(
        { ...sigma.viewportToFramedGraph({ x: x.middle, y: y.middle }), ratio },
        GLIDE,
      );
  }
}

function spanOf(values: number[]) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return { middle: (least + most) / 2, length: most - least };
}
