import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { FONT_FAMILY, LINE_HEIGHT, placeLabels, type Wish } from "../labels";
import type { PebbleResult } from "../operations";
import { IconButton } from "../parts/Icon";
import { go } from "../place";
import { savePicture } from "../saving";
import { useStore } from "../store";
import { colour, theme } from "../theme";
import { counted, cut, spoken } from "../words";
import { curveTo, pondOf, type Stop } from "./geometry";

interface Props {
  result: PebbleResult;
  hovered?: string;
  onHover: (id?: string) => void;
}

/** Its colours are attributes, not classes, so that it can be saved as it is. */
export function Rings({ result, hovered, onHover }: Props) {
  const [frame, svg] = [useRef<HTMLDivElement>(null), useRef<SVGSVGElement>(null)];
  const [size, setSize] = useState({ width: 800, height: 600 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    observer.observe(frame.current as Element);
    return () => observer.disconnect();
  }, [frame]);
  useStore(theme);

  const { stops, centre, rings } = pondOf(
    result,
    Math.max(size.width, 200),
    Math.max(size.height, 200),
  );
  const lit = new Set<Stop>();
  for (let stop = stops.find(({ id }) => id === hovered); stop; stop = stop.parent) lit.add(stop);
  const fade = (stop: Stop) => (lit.size && !lit.has(stop) ? 0.25 : 1);
  const labels = placeLabels(wishesFor(stops, lit), stops, size, 120);
  const [accent, page] = [colour("accent"), colour("page")];

  return (
    <div class="canvas" ref={frame}>
      <svg
        ref={svg}
        class="rings"
        width={size.width}
        height={size.height}
        font-family={FONT_FAMILY}
        aria-label={`Rings around ${result.start_label}`}
      >
        {rings.toReversed().map((ring) => (
          <ellipse
            key={`${result.search_id}${ring.rx}`}
            class="ring"
            cx={centre.x}
            cy={centre.y}
            {...ring}
            fill={accent}
            fill-opacity={0.14 / (rings.length + 1)}
            stroke={accent}
            stroke-opacity={0.35}
          />
        ))}
        {stops.slice(1).map((stop) => (
          <path
            key={stop.id}
            class={lit.has(stop) ? "lit" : undefined}
            d={curveTo(stop, centre)}
            fill="none"
            stroke={lit.has(stop) ? accent : colour("edge")}
            stroke-width={lit.has(stop) ? 3 : 1.5}
            opacity={fade(stop)}
          />
        ))}
        {stops.map((stop) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: the list beside it does the same by keyboard
          <g
            key={stop.id}
            class="stop"
            opacity={fade(stop)}
            onMouseEnter={() => onHover(stop.id)}
            onMouseLeave={() => onHover()}
            onClick={() => {
              onHover();
              go({ start: stop.id });
            }}
          >
            <title>{`${stop.name}${stop.dense ? `: ${counted(stop.dense.density, "fact")}` : ""}. Click to drop the pebble here.`}</title>
            <circle
              cx={stop.x}
              cy={stop.y}
              r={stop.radius}
              fill={colour(stop.dense ? "dense" : stop.depth ? "muted" : "accent")}
              stroke={page}
              stroke-width={2}
            />
            {stop.dense && stop.radius > 8 && (
              <text
                x={stop.x}
                y={stop.y + 4}
                text-anchor="middle"
                font-size={11}
                font-weight={700}
                fill={colour("on-dense")}
              >
                {stop.dense.rank}
              </text>
            )}
          </g>
        ))}
        <g
          class="names"
          stroke={page}
          stroke-width={3}
          stroke-linejoin="round"
          paint-order="stroke"
        >
          {labels.map(({ key, text, left, top, radius, isStrong }) => (
            <text
              key={key}
              x={left}
              y={top + LINE_HEIGHT - 4}
              font-size={radius ? 12 : 10.5}
              font-weight={isStrong ? 600 : 400}
              fill={colour(isStrong ? "text" : "muted")}
            >
              {text}
            </text>
          ))}
        </g>
      </svg>
      <div class="corner">
        <IconButton
          icon="download"
          label="Save as an image"
          onClick={() => saveSvg(svg.current as Element, size)}
        />
      </div>
    </div>
  );
}

function wishesFor(stops: Stop[], lit: Set<Stop>): Wish[] {
  const order = (stop: Stop) => (stop.depth ? (stop.dense?.rank ?? 100) : 0);
  const named = (lit.size ? [...lit] : stops).toSorted((one, other) => order(one) - order(other));
  const names = named.map((stop) => ({
    ...stop,
    key: stop.id,
    text: cut(stop.name, 28),
    isStrong: order(stop) < 100 || lit.has(stop),
    mayCoverDiscs: order(stop) <= 3 || lit.has(stop),
  }));
  const relations = [...lit].flatMap(({ id, x, y, parent, step }) =>
    parent && step
      ? {
          key: `\0${id}`,
          text: spoken(step.predicate),
          x: (x + parent.x) / 2,
          y: (y + parent.y) / 2,
          radius: 0,
        }
      : [],
  );
  return [...names, ...relations];
}

async function saveSvg(svg: Element, size: { width: number; height: number }) {
  const image = new Image();
  image.src = URL.createObjectURL(
    new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }),
  );
  await image.decode();
  savePicture(size, colour("page"), (context) => context.drawImage(image, 0, 0));
  URL.revokeObjectURL(image.src);
}
