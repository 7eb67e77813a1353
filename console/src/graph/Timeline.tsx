import { useState } from "preact/hooks";
import { useRead } from "../api";
import type { Fact } from "../operations";
import { useFilters } from "../parts/Filters";
import { FactLine, MemoryCard } from "../parts/records";
import { Loaded, Pager } from "../parts/states";
import { millisecondsOf, shortTime } from "../words";

const PAGE = 100;
const MEMORIES_SHOWN = 5;

export function Timeline({ id }: { id: string }) {
  const { facts: filters, relations } = useFilters();
  const [offset, setOffset] = useState(0);
  const always = { ...filters, as_of: undefined, include_invalidated: true };
  const answer = useRead("get_node_edges", {
    node_id: id,
    ...always,
    edge_type: relations,
    limit: PAGE,
    offset,
  });
  return (
    <Loaded answer={answer}>
      {({ facts, total, has_more }) => {
        const times = facts
          .flatMap((fact) => [fact.valid_at ?? [], fact.invalid_at ?? []].flat())
          .map(millisecondsOf);
        const first = Math.min(Date.now() - 1, ...times);
        // A little beyond the last date, so that what still holds is seen to run on.
        const span = 1.15 * (Math.max(first, ...times) - first) || 1;
        const share = (time: string | null, otherwise: number) =>
          time ? (millisecondsOf(time) - first) / span : otherwise;
        const ordered = facts.toSorted(
          (one, other) => share(one.valid_at, 2) - share(other.valid_at, 2),
        );
        return (
          <div class="list">
            {ordered.map((fact) => (
              <Entry
                key={fact.id}
                fact={fact}
                from={id}
                start={share(fact.valid_at, 0)}
                end={share(fact.invalid_at, 1)}
              />
            ))}
            {!total && <small>It has never had a fact.</small>}
            <Pager
              offset={offset}
              size={PAGE}
              hasMore={has_more}
              total={total}
              onTurn={setOffset}
            />
          </div>
        );
      }}
    </Loaded>
  );
}

function Entry({
  fact,
  from,
  start,
  end,
}: {
  fact: Fact;
  from: string;
  start: number;
  end: number;
}) {
  const [isOpen, setOpen] = useState(false);
  const kind = fact.valid_at || fact.invalid_at ? (fact.current ? "" : "ended") : "undated";
  return (
    <div class="stack tight entry">
      <FactLine fact={fact} from={from}>
        <button type="button" class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Evidence
        </button>
      </FactLine>
      <div class="track">
        <span
          class={kind}
          style={{ marginLeft: `${100 * start}%`, width: `${100 * (end - start)}%` }}
        />
      </div>
      {isOpen && (
        <div class="card stack tight">
          {fact.text && <q>{fact.text}</q>}
          {fact.episodes.slice(-MEMORIES_SHOWN).map((memory) => (
            <Evidence key={memory} id={memory} />
          ))}
          <small>
            From {fact.contexts.join(", ")} ({fact.method}), recorded {shortTime(fact.created_at)}.
          </small>
        </div>
      )}
    </div>
  );
}

function Evidence({ id }: { id: string }) {
  return (
    <Loaded answer={useRead("get_episode", { id })}>
      {(memory) => <MemoryCard memory={memory} />}
    </Loaded>
  );
}
