import type { Renderer } from "./renderer";

export interface Gestures {
  /** Nothing was hit if there is no id. */
  select(id: string | undefined, isSecond: boolean): void;
  expand(id: string): void;
}

/**
 * The first click of two opens the panel and moves the picture. So the second belongs to the
 * entity that the first one hit, wherever it lands.
 */
export function watchClicks(
  sigma: Renderer,
  namedAt: (x: number, y: number) => string | undefined,
  gestures: Gestures,
  signal: AbortSignal,
) {
  let hit: string | undefined;
  let isRepeat = false;

  function select(id: string | undefined, isSecond: boolean) {
    if (isRepeat) return;
    hit = id;
    gestures.select(id, isSecond);
  }
  sigma.on("clickNode", ({ node, event }) => select(node, event.original.shiftKey));
  sigma.on("clickStage", ({ event }) => select(namedAt(event.x, event.y), event.original.shiftKey));

  function doubleTap(gesture: { preventSigmaDefault(): void }) {
    if (!hit) return;
    gesture.preventSigmaDefault();
    if (!isRepeat) gestures.expand(hit);
  }
  sigma.on("doubleClickNode", doubleTap);
  sigma.on("doubleClickStage", doubleTap);

  function press(event: MouseEvent) {
    if (event.detail < 2) hit = undefined;
    isRepeat = hit !== undefined;
    if (isRepeat) event.preventDefault();
  }
  function release(event: MouseEvent) {
    if (!isRepeat || !hit) return;
    isRepeat = false;
    event.preventDefault();
    event.stopPropagation();
    gestures.expand(hit);
  }
  addEventListener("mousedown", press, { capture: true, signal });
  addEventListener("click", release, { capture: true, signal });
}
