import { FONT_FAMILY, fontOf, type Label, LINE_HEIGHT, placeLabels, type Wish } from "../labels";
import { colour } from "../theme";
import { cut, number, spoken } from "../words";
import type { Attention, Drawing, Spotlight } from "./styling";

const AREA_OF_A_LABEL = 13_000;
const RELATIONS_NAMED_UP_TO = 24;

type Locate = (id: string) => { x: number; y: number; radius: number };

/** The names over the picture. They are buttons, so that a keyboard reaches them. */
export class Captions {
  private labels: Label[] = [];
  private elements = new Map<string, HTMLElement>();

  constructor(
    private layer: HTMLElement,
    private drawing: Drawing,
    private onPick: (id: string) => void,
  ) {
    layer.style.fontFamily = FONT_FAMILY;
  }

  place(
    locate: Locate,
    size: { width: number; height: number },
    attention: Attention,
    lit: Spotlight,
  ) {
    const { drawing } = this;
    const marked = new Set([attention.hovered, attention.selected, ...attention.expanded]);
    const wishes = drawing
      .filterNodes((id) => !lit.nodes || lit.nodes.has(id))
      .map((id, rank): Wish => {
        const { name, density } = drawing.getNodeAttribute(id, "node");
        const more = marked.has(id) ? density - drawing.degree(id) : 0;
        const isStrong = marked.has(id) || (!lit.nodes && rank < 6);
        const sign = id.startsWith("tag:") ? "#" : "";
        const text = sign + cut(name, 32) + (more > 0 ? ` · ${number(more)} more` : "");
        return {
          key: id,
          text,
          isStrong,
          mayCoverDiscs: Boolean(lit.nodes) || rank < 10 + drawing.order / 50,
          ...locate(id),
        };
      })
      .filter(({ x, y }) => x > 0 && y > 0 && x < size.width && y < size.height)
      .sort((one, other) => Number(marked.has(other.key)) - Number(marked.has(one.key)));
    const inFocus = lit.nodes ? [...lit.edges] : drawing.edges();
    const named = inFocus.length <= RELATIONS_NAMED_UP_TO ? inFocus : [];
    const relations = named
      .filter((id) => drawing.hasEdge(id))
      .map((id): Wish => {
        const [from, to] = [locate(drawing.source(id)), locate(drawing.target(id))];
        const text = cut(spoken(drawing.getEdgeAttribute(id, "fact").relation), 24);
        return { key: `\0${id}`, text, x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, radius: 0 };
      });
    const most = Math.round((size.width * size.height) / AREA_OF_A_LABEL) + relations.length;
    this.labels = placeLabels([...wishes, ...relations], wishes, size, most);
    this.show();
  }

  entityAt(x: number, y: number): string | undefined {
    const isHit = ({ left, top, width, radius }: Label) =>
      radius && x >= left && x <= left + width && y >= top && y <= top + LINE_HEIGHT;
    return this.labels.find(isHit)?.key;
  }

  drawOn(context: CanvasRenderingContext2D) {
    Object.assign(context, {
      strokeStyle: colour("page"),
      lineWidth: 3,
      lineJoin: "round",
      textBaseline: "middle",
    });
    for (const label of this.labels) {
      context.font = fontOf(label);
      context.fillStyle = colour(label.radius ? "text" : "muted");
      context.strokeText(label.text, label.left, label.top + LINE_HEIGHT / 2);
      context.fillText(label.text, label.left, label.top + LINE_HEIGHT / 2);
    }
  }

  private show() {
    const unused = new Map(this.elements);
    for (const label of this.labels) {
      const element = this.elements.get(label.key) ?? this.create(label);
      unused.delete(label.key);
      if (element.textContent !== label.text) element.textContent = label.text;
      element.classList.toggle("strong", Boolean(label.isStrong));
      element.style.translate = `${Math.round(label.left)}px ${Math.round(label.top)}px`;
    }
    for (const [key, element] of unused) {
      element.remove();
      this.elements.delete(key);
    }
  }

  private create({ key, radius }: Label) {
    const element = this.layer.appendChild(document.createElement(radius ? "button" : "span"));
    element.onclick = () => this.onPick(key);
    this.elements.set(key, element);
    return element;
  }
}
