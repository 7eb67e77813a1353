/** Placing labels so that none overlaps another. What comes first has the first choice. */

export const FONT_FAMILY = 'system-ui, "Segoe UI", "Noto Sans", sans-serif';
export const fontOf = (label: Wish) =>
  `${label.isStrong ? 600 : 400} ${label.radius ? 12 : 10.5}px ${FONT_FAMILY}`;
export const LINE_HEIGHT = 16;

export interface Disc {
  x: number;
  y: number;
  radius: number;
  /** Its label is bold, and no label covers it. */
  isStrong?: boolean;
}

/** With a radius of 0, the text is centred on the point. */
export interface Wish extends Disc {
  key: string;
  text: string;
  mayCoverDiscs?: boolean;
}

export interface Label extends Wish {
  left: number;
  top: number;
  width: number;
}

const CELL = 3;
const [DISC, TEXT] = [1, 2];
const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
const widths = new Map<string, number>();

function widthOf(wish: Wish): number {
  const key = fontOf(wish) + wish.text;
  if (!widths.has(key)) {
    ruler.font = fontOf(wish);
    widths.set(key, Math.ceil(ruler.measureText(wish.text).width));
  }
  return widths.get(key) as number;
}

function spotsFor({ x, y, radius }: Wish, width: number, middle: number): [number, number][] {
  const [level, centred, gap] = [y - LINE_HEIGHT / 2, x - width / 2, radius + 5];
  if (!radius) return [[centred, level]];
  const sides: [number, number][] = [
    [x + gap, level],
    [x - gap - width, level],
  ];
  return [
    ...(x < middle ? sides.reverse() : sides),
    [centred, y + gap - 2],
    [centred, y - gap - LINE_HEIGHT + 2],
    ...[-1, 1].flatMap((down) =>
      sides.map(([left]): [number, number] => [
        left + Math.sign(x - left) * 0.3 * gap,
        level + down * (0.7 * radius + 5),
      ]),
    ),
  ];
}

export function placeLabels(
  wishes: Wish[],
  discs: Disc[],
  size: { width: number; height: number },
  most: number,
): Label[] {
  const columns = Math.ceil(size.width / CELL) + 1;
  const taken = new Uint8Array(columns * (Math.ceil(size.height / CELL) + 1));
  /** Marks the cells of a box, and returns the marks that they had. */
  function mark(left: number, top: number, width: number, height: number, kind = 0) {
    let found = 0;
    for (let row = Math.floor(top / CELL); row * CELL < top + height; row++) {
      for (let column = Math.floor(left / CELL); column * CELL < left + width; column++) {
        const marks = taken[row * columns + column] ?? 0;
        found |= marks;
        if (kind) taken[row * columns + column] = marks | kind;
      }
    }
    return found;
  }
  for (const { x, y, radius, isStrong } of discs) {
    const [half, kind] = isStrong ? [0.7 * radius, DISC | TEXT] : [0.8 * radius, DISC];
    mark(x - half, y - half, 2 * half, 2 * half, kind);
  }
  const placed: Label[] = [];
  for (const wish of wishes.slice(0, 5 * most)) {
    const width = widthOf(wish);
    const spots = spotsFor(wish, width, size.width / 2).filter(
      ([left, top]) =>
        left >= 4 && top >= 0 && left + width <= size.width - 4 && top + LINE_HEIGHT <= size.height,
    );
    const freeOf = (kinds: number) =>
      spots.find(([left, top]) => !(mark(left, top + 1, width, LINE_HEIGHT - 2) & kinds));
    const spot = freeOf(DISC | TEXT) ?? (wish.mayCoverDiscs ? freeOf(TEXT) : undefined);
    if (!spot) continue;
    const [left, top] = spot;
    mark(left - 3, top - 1, width + 6, LINE_HEIGHT + 2, TEXT);
    if (placed.push({ ...wish, left, top, width }) === most) break;
  }
  return placed;
}
