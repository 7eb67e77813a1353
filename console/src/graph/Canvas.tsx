import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Fact, GraphNode } from "../operations";
import { IconButton } from "../parts/Icon";
import { Empty } from "../parts/states";
import { useStore } from "../store";
import { theme } from "../theme";
import type { Gestures } from "./clicks";
import { Picture } from "./Picture";
import type { Attention } from "./styling";

export interface Shown {
  nodes: GraphNode[];
  facts: Fact[];
  ended: string[];
}

const KEYS: Record<string, (picture: Picture) => void> = {
  ArrowLeft: (picture) => picture.pan(-1, 0),
  ArrowRight: (picture) => picture.pan(1, 0),
  ArrowUp: (picture) => picture.pan(0, 1),
  ArrowDown: (picture) => picture.pan(0, -1),
  "+": (picture) => picture.zoom(1.5),
  "-": (picture) => picture.zoom(1 / 1.5),
  "0": (picture) => picture.fit(),
};

export function Canvas(props: { shown?: Shown; attention: Attention; gestures: Gestures }) {
  const { shown, attention, gestures } = props;
  const [stage, captions] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [picture, setPicture] = useState<Picture | null>();
  useLayoutEffect(() => {
    try {
      const made = new Picture(
        stage.current as HTMLElement,
        captions.current as HTMLElement,
        gestures,
      );
      setPicture(made);
      return () => made.destroy();
    } catch {
      setPicture(null);
    }
  }, [stage, captions, gestures]);
  useEffect(() => shown && picture?.show(shown.nodes, shown.facts, shown.ended), [picture, shown]);
  const look = JSON.stringify([attention, useStore(theme)]);
  useEffect(() => picture?.attend(attention), [picture, look]);

  function press(event: KeyboardEvent) {
    if (!picture || !KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    KEYS[event.key]?.(picture);
  }
  return (
    <div
      class="canvas"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys, as its label says
      tabIndex={0}
      aria-label="The graph. Arrow keys pan, + and - zoom, and Tab goes through the names."
      onKeyDown={press}
    >
      <div class="stage" ref={stage} />
      <div class="captions" ref={captions} />
      {picture === null && (
        <Empty title="This browser cannot draw the graph">
          It needs WebGL 2. Turn that on, or find an entity above to read its facts.
        </Empty>
      )}
      {picture && (
        <div class="corner">
          <IconButton icon="plus" label="Zoom in" onClick={() => picture.zoom(1.5)} />
          <IconButton icon="minus" label="Zoom out" onClick={() => picture.zoom(1 / 1.5)} />
          <IconButton icon="fit" label="Fit to the window" onClick={() => picture.fit()} />
          <IconButton icon="download" label="Save as an image" onClick={() => picture.save()} />
        </div>
      )}
    </div>
  );
}
