import { MultiDirectedGraph } from "graphology";
import { Sigma } from "sigma";
import { extremityArrow, layerDashed, pathCurved, pathLine, pathLoop } from "sigma/rendering";
import type { Fact, GraphNode } from "../operations";
import { savePicture } from "../saving";
import { colour } from "../theme";
import { Arrangement } from "./Arrangement";
import { Captions } from "./Captions";
import {
  type Attention,
  type Drawing,
  type EdgeLook,
  paint,
  type Spotlight,
  sizer,
  spotlightOn,
} from "./styling";

export interface Gestures {
  /** Nothing was hit if there is no id. */
  select(id: string | undefined, isSecond: boolean): void;
  expand(id: string): void;
}

const FACTS_DRAWN_IN_MOTION = 1200;

const from = (attribute: string) => ({ attribute });

function renderer(drawing: Drawing, container: HTMLElement) {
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

/** The graph on the screen. */
export class Picture {
  private drawing: Drawing = new MultiDirectedGraph();
  private sigma: ReturnType<typeof renderer>;
  private arrangement: Arrangement;
  private captions: Captions;
  private attention: Attention = { expanded: [], typed: "" };
  private lit: Spotlight = { edges: new Set() };
  private waiting: EdgeLook[] = [];
  private resizing = new ResizeObserver(() => this.sigma.resize().scheduleRefresh());

  constructor(
    private container: HTMLElement,
    captions: HTMLElement,
    gestures: Gestures,
  ) {
    this.sigma = renderer(this.drawing, container);
    this.arrangement = new Arrangement(this.drawing, (isRunning) => {
      container.setAttribute("data-layout", isRunning ? "running" : "settled");
      if (!isRunning && this.waiting.length) this.drawFacts();
    });
    this.captions = new Captions(captions, this.drawing, (id) => gestures.select(id, false));
    this.resizing.observe(container);
    this.sigma.on("afterRender", () => this.caption());
    this.sigma.on("enterNode", ({ node }) => this.attend({ hovered: node }));
    this.sigma.on("leaveNode", () => this.attend({ hovered: undefined }));
    this.sigma.on("clickNode", ({ node, event }) => gestures.select(node, event.original.shiftKey));
    this.sigma.on("clickStage", ({ event }) =>
      gestures.select(this.captions.entityAt(event.x, event.y), event.original.shiftKey),
    );
    this.sigma.on("doubleClickNode", (gesture) => {
      gesture.preventSigmaDefault();
      gestures.expand(gesture.node);
    });
  }

  show(nodes: GraphNode[], facts: Fact[], ended: string[]) {
    const { drawing, container } = this;
    const sizeOf = sizer(nodes, container.clientWidth * container.clientHeight);
    const over = new Set(ended);
    drawing.clear();
    for (const [rank, node] of nodes.entries()) {
      drawing.addNode(node.id, {
        node,
        size: sizeOf(node),
        ...this.arrangement.positionOf(node.id, rank),
      });
    }
    const between = facts.filter((fact) =>
      [fact.source, fact.target].every((id) => drawing.hasNode(id)),
    );
    this.waiting = between.map((fact) => ({ fact, isEnded: over.has(fact.id) }));
    this.arrangement.run(between, container.clientWidth / Math.max(container.clientHeight, 1));
    // Lines cost far more than dots, so a crowd moves without them.
    const isCrowded = between.length > FACTS_DRAWN_IN_MOTION;
    this.sigma.setSetting("hideEdgesOnMove", isCrowded);
    this.attend({ hovered: undefined });
    if (!isCrowded || container.dataset.layout === "settled") this.drawFacts();
  }

  attend(changes: Partial<Attention>) {
    this.attention = { ...this.attention, ...changes };
    this.lit = spotlightOn(this.drawing, this.attention);
    paint(this.drawing, this.lit);
  }

  zoom(factor: number) {
    this.sigma.getCamera().zoomIn({ factor });
  }

  pan(right: number, up: number) {
    const camera = this.sigma.getCamera();
    const step = 0.15 * camera.ratio;
    camera.animate({ x: camera.x + step * right, y: camera.y + step * up });
  }

  fit() {
    this.sigma.getCamera().reset();
  }

  save() {
    const size = this.sigma.getDimensions();
    // WebGL keeps its pixels only until the frame ends, so it is drawn again just now.
    this.sigma.refresh();
    savePicture(size, colour("page"), (context) => {
      context.drawImage(this.sigma.getStageCanvas(), 0, 0, size.width, size.height);
      this.captions.drawOn(context);
    });
  }

  destroy() {
    this.resizing.disconnect();
    this.arrangement.stop();
    this.sigma.kill();
  }

  private drawFacts() {
    for (const look of this.waiting.splice(0))
      this.drawing.mergeEdgeWithKey(look.fact.id, look.fact.source, look.fact.target, look);
    this.attend({});
  }

  private caption() {
    const locate = (id: string) => {
      const look = this.drawing.getNodeAttributes(id);
      return { ...this.sigma.graphToViewport(look), radius: this.sigma.scaleSize(look.size) };
    };
    this.captions.place(locate, this.sigma.getDimensions(), this.attention, this.lit);
  }
}
