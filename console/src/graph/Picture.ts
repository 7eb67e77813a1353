import { MultiDirectedGraph } from "graphology";
import type { Fact, GraphNode } from "../operations";
import { savePicture } from "../saving";
import { colour } from "../theme";
import { Arrangement } from "./Arrangement";
import { Captions } from "./Captions";
import { type Gestures, watchClicks } from "./clicks";
import { Framing } from "./Framing";
import { type Renderer, renderer } from "./renderer";
import {
  type Attention,
  type Drawing,
  type EdgeLook,
  paint,
  type Spotlight,
  sizer,
  spotlightOn,
} from "./styling";

const FACTS_DRAWN_IN_MOTION = 1200;

/** The graph on the screen. */
export class Picture {
  private drawing: Drawing = new MultiDirectedGraph();
  private sigma: Renderer;
  private arrangement: Arrangement;
  private captions: Captions;
  private framing: Framing;
  private life = new AbortController();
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
    this.framing = new Framing(this.sigma);
    this.resizing.observe(container);
    this.sigma.on("afterRender", () => {
      this.caption();
      this.follow();
    });
    this.sigma.on("enterNode", ({ node }) => this.attend({ hovered: node }));
    this.sigma.on("leaveNode", () => this.attend({ hovered: undefined }));
    watchClicks(this.sigma, (x, y) => this.captions.entityAt(x, y), gestures, this.life.signal);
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
    this.life.abort();
    this.resizing.disconnect();
    this.arrangement.stop();
    this.sigma.kill();
  }

  private drawFacts() {
    for (const look of this.waiting.splice(0))
      this.drawing.mergeEdgeWithKey(look.fact.id, look.fact.source, look.fact.target, look);
    this.attend({});
  }

  /** The camera goes to the selection with its neighbours, or to the path, once they stand still. */
  private follow() {
    if (this.container.dataset.layout !== "settled") return;
    const { nodes } = spotlightOn(this.drawing, {
      ...this.attention,
      hovered: undefined,
      typed: "",
    });
    this.framing.frame([...(nodes ?? [])].filter((id) => this.drawing.hasNode(id)));
  }

  private caption() {
    const locate = (id: string) => {
      const look = this.drawing.getNodeAttributes(id);
      return { ...this.sigma.graphToViewport(look), radius: this.sigma.scaleSize(look.size) };
    };
    this.captions.place(locate, this.sigma.getDimensions(), this.attention, this.lit);
  }
}
