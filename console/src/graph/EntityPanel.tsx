import { useState } from "preact/hooks";
import { type Answer, useRead } from "../api";
import type { Entity, Path } from "../operations";
import { EntityPicker } from "../parts/EntityPicker";
import { carried, useFilters } from "../parts/Filters";
import { ForgetButton } from "../parts/Forget";
import { IconButton } from "../parts/Icon";
import { Facts, MemoryCard, Properties, Swatch } from "../parts/records";
import { Loaded, Notes, Pager } from "../parts/states";
import { go, href, usePlace } from "../place";
import { counted, cut, number } from "../words";
import { Timeline } from "./Timeline";

const PAGE = 30;
const PARTS = new Map([
  ["Facts", EntityFacts],
  ["Timeline", Timeline],
  ["Memories", EntityMemories],
]);

interface Props {
  id: string;
  path: Answer<Path>;
  undrawn: number;
  onExpand: () => void;
}

export function EntityPanel({ id, path, undrawn, onExpand }: Props) {
  const place = usePlace();
  const entity = useRead("get_entity_node", { id });
  const part = place.text("part") ?? "Facts";
  const Part = PARTS.get(part) ?? EntityFacts;
  return (
    <aside class="panel stack" aria-label="Entity">
      <Loaded answer={entity}>
        {(found) => (
          <>
            <Heading entity={found} />
            <div class="row wrap">
              {undrawn > 0 && (
                <button
                  type="button"
                  class="primary"
                  title="Draw its best-connected neighbours"
                  onClick={onExpand}
                >
                  Expand · {number(undrawn)} more
                </button>
              )}
              <a class="button" href={href({ open: id, only: true })}>
                Focus
              </a>
              <a class="button" href={href({ start: id, ...carried() }, "ripple")}>
                Drop a pebble
              </a>
              <ForgetButton
                what={found.name}
                target={{ entity: found.id }}
                onDone={() => go({}, "graph")}
              />
            </div>
            <EntityPicker label="Path to…" onPick={(to) => go({ to })} />
            <Loaded answer={path}>{(route) => <Route route={route} />}</Loaded>
            <nav class="tabs" aria-label="About the entity">
              {[...PARTS.keys()].map((name) => (
                <a key={name} href={href({ part: name })} aria-current={name === part}>
                  {name}
                </a>
              ))}
            </nav>
            <Part id={found.id} />
          </>
        )}
      </Loaded>
    </aside>
  );
}

function Heading({ entity }: { entity: Entity }) {
  const aliases = entity.aliases.length > 0 && `also ${cut(entity.aliases.join(", "), 160)}`;
  const count = Object.keys(entity.properties).length;
  return (
    <div class="stack tight">
      <div class="row spread">
        <h2>{entity.name}</h2>
        <IconButton
          icon="close"
          label="Close the panel"
          onClick={() => go({ node: null, to: null })}
        />
      </div>
      <small>
        <Swatch type={entity.type} />{" "}
        {[entity.type ?? "No type", aliases].filter(Boolean).join(" · ")}
      </small>
      {entity.summary && <p>{cut(entity.summary, 600)}</p>}
      {count > 0 && (
        <details>
          <summary>{counted(count, "property", "properties")}</summary>
          <Properties values={entity.properties} />
        </details>
      )}
    </div>
  );
}

function Route({ route }: { route: Path }) {
  return (
    <section class="card stack tight" aria-label="Path">
      <div class="row spread">
        <h3>
          {route.found ? `A path of ${counted(route.facts.length, "step")}` : "No path joins them"}
        </h3>
        <IconButton icon="close" label="Clear the path" onClick={() => go({ to: null })} />
      </div>
      <Facts facts={route.facts} />
      {!route.found && <Notes notes={route.notes} />}
    </section>
  );
}

function EntityFacts({ id }: { id: string }) {
  const { facts, relations } = useFilters();
  const [offset, setOffset] = useState(0);
  const answer = useRead("get_node_edges", {
    node_id: id,
    ...facts,
    edge_type: relations,
    limit: PAGE,
    offset,
  });
  return (
    <Loaded answer={answer}>
      {(page) => (
        <div class="list">
          <Facts facts={page.facts} from={id} />
          {!page.total && <small>No fact about it holds at this time, under these filters.</small>}
          <Pager
            size={PAGE}
            offset={offset}
            hasMore={page.has_more}
            onTurn={setOffset}
            total={page.total}
          />
        </div>
      )}
    </Loaded>
  );
}

function EntityMemories({ id }: { id: string }) {
  const [offset, setOffset] = useState(0);
  const answer = useRead("get_episodes_for_entity", { node_id: id, last_n: PAGE, offset });
  return (
    <Loaded answer={answer}>
      {({ memories, has_more }) => (
        <div class="list">
          {memories.map((memory) => (
            <MemoryCard key={memory.id} memory={memory} />
          ))}
          {!memories.length && <small>No memory is about it or mentions it.</small>}
          <Pager size={PAGE} offset={offset} hasMore={has_more} onTurn={setOffset} />
        </div>
      )}
    </Loaded>
  );
}
