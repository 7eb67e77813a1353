import { Sigma } from "sigma";
import { extremityArrow, layerDashed, pathCurved, pathLine, pathLoop } from "sigma/rendering";
import type { Drawing } from "./styling";

export type Renderer = ReturnType<typeof renderer>;

const from = (attribute: string) => ({ attribute });

export function renderer(drawing: Drawing, container: HTMLElement) {
  const dashes = { dashSize: { value: 5 }, gapSize: { value: 4 }, gapColor: from("gap") };
  return new Sigma(drawing, container, {
    primitives: {
      edges: {
        paths: [pathLine(), pathCurved({ segments: 8 }), pathLoop({ segments: 12 })],
        extremities: [extremityArrow({ lengthRatio: 5, widthRatio: 4, margin: 1 })],
        variables: { gap: { type: "color", default: "#00000000" } },
        layers: [layerDashed({ ...dashes, solidExtremities: true })],
      },
    },
    styles: {
      nodes: {
        x: from("x"),
        y: from("y"),
        size: from("size"),
        color: from("color"),
        opacity: from("opacity"),
        cursor: "pointer",
      },
      edges: {
        size: from("size"),
        color: from("color"),
        opacity: from("opacity"),
        gap: from("gap"),
        head: from("head"),
        parallelPath: "curved",
        selfLoopPath: "loop",
      },
    },
    settings: {
      renderLabels: false,
      itemSizesReference: "screen",
      zoomToSizeRatioFunction: (ratio) => ratio ** 0.3,
      minEdgeThickness: 1,
      stagePadding: Math.min(56, container.clientWidth / 14),
      minCameraRatio: 0.03,
      maxCameraRatio: 4,
      enableCameraRotation: false,
      allowInvalidContainer: true,
    },
  });
}
