import { useState } from "preact/hooks";
import { type Arguments, call, useAnswer, useRead } from "../api";
import type { DenseNode, PebbleResult } from "../operations";
import { EntityPicker } from "../parts/EntityPicker";
import { Choice, Filters, useFilters } from "../parts/Filters";
import { Check, Count } from "../parts/forms";
import { EntityLink, Steps } from "../parts/records";
import { EmptySpace, Loaded, Notes } from "../parts/states";
import { TimeSlider } from "../parts/TimeSlider";
import { go, usePlace } from "../place";
import { counted, number } from "../words";
import { Research } from "./Research";
import { Rings } from "./Rings";

const DIRECTIONS: Record<string, string> = { out: "Along the arrows", in: "Against the arrows" };

export function RippleView() {
  const place = usePlace();
  const [hops, top] = [place.number("hops", 2), place.number("top", innerWidth < 700 ? 5 : 12)];
  const [hovered, setHovered] = useState<string>();
  const densest = useRead("get_subgraph", { densest: 1 });
  const start = place.text("start") ?? densest.data?.nodes[0]?.id;
  const from = Math.min(hops, place.number("from", hops));
  const { facts, relations } = useFilters();
  const search = {
    start,
    hops,
    min_hops: from,
    top_n: top,
    ...facts,
    relation_types: relations,
    direction: place.text("direction"),
    include_neighbors: false,
  } as Arguments<"pebble_search">;
  // Neither a slider's steps nor the view's own first pebble are searches that anyone made.
  const isMeant = place.flag("start") && !place.isPassing;
  const answer = useAnswer(start ? JSON.stringify(search) : null, () =>
    call("pebble_search", { ...search, in_history: isMeant }),
  );

  if (!start) return <Loaded answer={densest}>{() => <EmptySpace />}</Loaded>;
  return (
    <div class="split">
      <section class="scene">
        <div class="toolbar">
          <EntityPicker
            label="Drop a pebble on…"
            chosen={answer.data?.start_label}
            onPick={(id) => go({ start: id })}
          />
          <Count name="hops" value={hops} options={[1, 2, 3, 4, 5, 6]} label="Hops" />
          <Count name="top" value={top} options={[5, 12, 25, 50]} label="Top" />
          <Check
            label="Inner rings too"
            checked={place.flag("from")}
            onChange={(isWithin) => go({ from: isWithin && 1 })}
          />
          <Filters>
            <Choice
              name="direction"
              label="Direction"
              options={Object.keys(DIRECTIONS)}
              say={(each) => DIRECTIONS[each] ?? each}
            />
          </Filters>
        </div>
        <div class="frame">
          <Loaded answer={answer}>
            {(result) => <Rings result={result} hovered={hovered} onHover={setHovered} />}
          </Loaded>
        </div>
        <TimeSlider firstDate={densest.data?.first_date} />
      </section>
      {answer.data && <Findings result={answer.data} hovered={hovered} onHover={setHovered} />}
    </div>
  );
}

function Findings(props: {
  result: PebbleResult;
  hovered?: string;
  onHover: (id?: string) => void;
}) {
  const { result, hovered, onHover } = props;
  const distance = `${result.min_hops < result.hops ? `${result.min_hops} to ` : ""}${counted(result.hops, "hop")}`;
  const most = result.dense_nodes[0]?.density ?? 1;
  return (
    <aside class="panel stack" aria-label="Densest entities">
      <div>
        <h2>The densest, {distance} away</h2>
        <small>
          {counted(result.nodes_explored, "entity", "entities")} explored in{" "}
          {number(result.execution_time_ms)} ms
        </small>
      </div>
      <Notes notes={result.notes} />
      <ol class="list findings">
        {result.dense_nodes.map((node) => (
          <li
            key={node.uri}
            class={node.uri === hovered ? "lit" : undefined}
            onMouseEnter={() => onHover(node.uri)}
            onMouseLeave={() => onHover()}
            onFocusIn={() => onHover(node.uri)}
            onFocusOut={() => onHover()}
          >
            <Finding node={node} most={most} start={result.start_label} />
          </li>
        ))}
      </ol>
    </aside>
  );
}

function Finding({ node, most, start }: { node: DenseNode; most: number; start: string }) {
  return (
    <div class="stack tight">
      <div class="row spread">
        <strong>
          <span class="rank">{node.rank}</span> <EntityLink id={node.uri} name={node.label} />
        </strong>
        <small>{counted(node.density, "fact")}</small>
      </div>
      <div class="track">
        <span class="dense" style={{ width: `${(100 * node.density) / most}%` }} />
      </div>
      <Steps start={start} steps={node.path_steps} />
      {node.web_research && <Research research={node.web_research} />}
    </div>
  );
}
