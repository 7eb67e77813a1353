import { useEffect, useMemo, useState } from "preact/hooks";
import { useRead } from "../api";
import type { Fact, Subgraph } from "../operations";
import { EntityPicker } from "../parts/EntityPicker";
import { carried, Filters, Floor, useFilters } from "../parts/Filters";
import { Count } from "../parts/forms";
import { Empty, EmptySpace, Loading, Notes, Problem } from "../parts/states";
import { TimeSlider } from "../parts/TimeSlider";
import { go, href, place, usePlace } from "../place";
import { counted, number } from "../words";
import { Canvas, type Shown } from "./Canvas";
import type { Gestures } from "./clicks";
import { EntityPanel } from "./EntityPanel";
import { Legend } from "./Legend";

const SIZES = [50, 200, 500, 2000];

const gestures: Gestures = {
  select(id, isSecond) {
    const first = place.value.text("node");
    if (id || first) go(isSecond && first && id !== first ? { to: id } : { node: id, to: null });
  },
  expand: (id) => go({ node: id, open: [...place.value.list("open"), id] }),
};

function closePanel(event: KeyboardEvent) {
  if (event.key === "Escape" && !document.querySelector("dialog"))
    gestures.select(undefined, false);
}

export function GraphView() {
  const here = usePlace();
  const [selected, other, expanded] = [here.text("node"), here.text("to"), here.list("open")];
  const { facts: filters, relations } = useFilters();
  const [weight, size] = [
    here.number("weight", 0),
    here.number("size", innerWidth < 700 ? 50 : 200),
  ];
  const [typed, setTyped] = useState("");
  useEffect(() => {
    addEventListener("keydown", closePanel);
    return () => removeEventListener("keydown", closePanel);
  }, []);

  const ends = selected && other ? { source_id: selected, target_id: other } : null;
  const path = useRead(
    "find_path",
    ends && { ...ends, ...filters, edge_types: relations, max_depth: 12 },
  );
  const route = path.data?.found ? path.data : undefined;
  const answer = useRead("get_subgraph", {
    ...filters,
    relation_types: relations,
    around: expanded,
    include: route?.nodes ?? (selected ? [selected] : []),
    densest: here.flag("only") ? 0 : size,
  });
  const { data } = answer;
  const shown = useMemo(
    () => data && visible(data, route?.facts ?? [], weight),
    [data, route, weight],
  );
  const node = data?.nodes.find((each) => each.id === selected);
  const drawn = shown?.facts.filter((fact) => fact.source === selected || fact.target === selected);
  const heaviest = Math.ceil(
    Math.max(1, weight, ...(data?.facts ?? []).map((fact) => fact.weight)),
  );

  function find(id: string) {
    const isInView = data?.nodes.some((each) => each.id === id);
    go({ node: id, to: null, ...(isInView ? {} : { open: id, only: true }) });
  }
  if (data && !data.nodes_total) return <EmptySpace />;
  return (
    <div class="split">
      <section class="scene">
        <div class="toolbar">
          <EntityPicker label="Find an entity" onPick={find} onType={setTyped} />
          <Filters>
            {heaviest > 1 && (
              <Floor name="weight" label="Connection strength" max={heaviest} step={1} />
            )}
            <Count name="size" label="Entities in the overview" value={size} options={SIZES} />
          </Filters>
          {(expanded.length > 0 || answer.error) && (
            <a class="button" href={href(answer.error ? {} : carried(), "graph")}>
              Overview
            </a>
          )}
          {data && shown && <Extent data={data} shown={shown} />}
        </div>
        <div class="frame" aria-busy={answer.isLoading}>
          <Canvas
            shown={shown}
            gestures={gestures}
            attention={{ selected, expanded, typed, path: route }}
          />
          <div class="overlay">
            {!data && !answer.error && <Loading />}
            <Problem error={answer.error} retry={answer.retry} />
            {shown && !shown.nodes.length && (
              <Empty title="No fact passes">Move the date, or loosen the filters.</Empty>
            )}
            <Notes notes={data?.notes ?? []} />
          </div>
        </div>
        {shown && <Legend shown={shown} />}
        <TimeSlider firstDate={data?.first_date} />
      </section>
      {selected && !answer.error && (
        <EntityPanel
          key={selected}
          id={selected}
          path={path}
          undrawn={node && drawn ? node.density - drawn.length : 0}
          onExpand={() => gestures.expand(selected)}
        />
      )}
    </div>
  );
}

function visible({ nodes, facts, ended }: Subgraph, onPath: Fact[], weight: number): Shown {
  const strong = weight ? facts.filter((fact) => fact.weight >= weight) : facts;
  const joined = new Set([...strong, ...onPath].flatMap((fact) => [fact.source, fact.target]));
  const added = onPath.filter(({ id }) => !strong.some((fact) => fact.id === id));
  return {
    nodes: weight ? nodes.filter(({ id }) => joined.has(id)) : nodes,
    facts: [...strong, ...added],
    ended,
  };
}

function Extent({ data, shown }: { data: Subgraph; shown: Shown }) {
  const part = (count: number, total: number, ...words: [string, string?]) =>
    (count < total ? `${number(count)} of ` : "") + counted(Math.max(count, total), ...words);
  return (
    <small class="extent" role="status">
      {part(shown.nodes.length, data.nodes_total, "entity", "entities")} ·{" "}
      {part(shown.facts.length, data.facts_total, "fact")} between them
    </small>
  );
}
