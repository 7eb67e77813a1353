/** Entities, facts and memories, as every view shows them. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Fact, Link, Memory } from "../operations";
import { href, place } from "../place";
import { hueOf } from "../theme";
import { cut, number, shortTime, spoken } from "../words";

export const Swatch = ({ type }: { type: string | null }) => (
  <span class="swatch" style={{ background: `var(--${hueOf(type)})` }} />
);

export function EntityLink({ id, name }: { id: string; name: string }) {
  const isInGraph = place.value.view === "graph";
  const link = isInGraph
    ? href({ node: id, to: null })
    : href({ node: id, open: id, only: true }, "graph");
  return <a href={link}>{name}</a>;
}

export const isInferred = (fact: Fact) => fact.method !== "manual" && fact.method !== "import";

export function periodOf({ valid_at, invalid_at }: Fact): string {
  const [start, end] = [valid_at, invalid_at].map((time) => time && shortTime(time));
  return start && end ? `${start} to ${end}` : start ? `since ${start}` : end ? `until ${end}` : "";
}

/** `from` is an entity that the reader has in mind, and that need not be named. */
export function FactLine({
  fact,
  from,
  children,
}: {
  fact: Fact;
  from?: string;
  children?: ComponentChildren;
}) {
  const isOver = !fact.current && fact.invalid_at;
  return (
    <div class="fact">
      <span>
        {fact.source !== from && <EntityLink id={fact.source} name={fact.source_name} />}{" "}
        <span class="relation">{spoken(fact.relation)}</span>{" "}
        {fact.target === from && fact.source !== from ? (
          <span class="relation">this</span>
        ) : (
          <EntityLink id={fact.target} name={fact.target_name} />
        )}
      </span>
      <small>{periodOf(fact)}</small>
      {isOver && <span class="badge">ended</span>}
      {isInferred(fact) && <span class="badge inferred">inferred</span>}
      {fact.conflict && <span class="badge warning">conflict</span>}
      {fact.confidence < 1 && <small title="Confidence">{number(100 * fact.confidence)}%</small>}
      {fact.weight !== 1 && <small>weight {number(fact.weight)}</small>}
      {children}
    </div>
  );
}

export const Facts = ({ facts, from }: { facts: Fact[]; from?: string }) => (
  <>
    {facts.map((fact) => (
      <FactLine key={fact.id} fact={fact} from={from} />
    ))}
  </>
);

const SHOWN_AT_FIRST = 420;

export function MemoryCard(props: {
  memory: Memory;
  excerpt?: string | null;
  children?: ComponentChildren;
}) {
  const { memory, excerpt } = props;
  const [isWhole, setWhole] = useState(false);
  const brief = excerpt ?? cut(memory.content, SHOWN_AT_FIRST);
  const about = memory.about.length > 0 && `about ${memory.about.join(", ")}`;
  const origin = [shortTime(memory.occurred_at ?? memory.created_at), memory.author, about];
  return (
    <article class="memory">
      {memory.title && <h3>{memory.title}</h3>}
      <p>
        {isWhole ? memory.content : brief}{" "}
        {!isWhole && brief !== memory.content && (
          <button type="button" class="link" onClick={() => setWhole(true)}>
            Show all
          </button>
        )}
      </p>
      <footer>
        <small>{origin.filter(Boolean).join(" · ")}</small>
        {memory.thread && (
          <a class="badge" href={href({ thread: memory.thread }, "memories")}>
            thread {memory.thread}
          </a>
        )}
        {memory.tags.map((tag) => (
          <a key={tag} class="badge" href={href({ tag }, "memories")}>
            #{tag}
          </a>
        ))}
        {props.children}
      </footer>
    </article>
  );
}

export function Properties({ values }: { values: Record<string, unknown> }) {
  return (
    <dl>
      {Object.entries(values).map(([key, value]) => (
        <div key={key}>
          <dt>{spoken(key)}</dt>
          <dd>{cut(typeof value === "string" ? value : JSON.stringify(value), 300)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Steps({ start, steps }: { start: string; steps: Link[] }) {
  const say = ({ direction, predicate, label }: Link) =>
    direction === "outgoing"
      ? ` – ${spoken(predicate)} → ${label}`
      : ` ← ${spoken(predicate)} – ${label}`;
  return <small>{start + steps.map(say).join("")}</small>;
}
