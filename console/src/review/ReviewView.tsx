import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { call, useAction, useCanWrite, useRead } from "../api";
import { EntityLink, FactLine } from "../parts/records";
import { Loaded, Pager, Problem } from "../parts/states";
import { counted, number } from "../words";

const PAGE = 10;
const COMPARED_UNASKED = 20_000;

export function ReviewView() {
  return (
    <div class="page stack">
      <Duplicates />
      <Conflicts />
      <Merges />
    </div>
  );
}

function Section(props: {
  title: string;
  total?: number;
  about: string;
  children: ComponentChildren;
}) {
  return (
    <section class="card list" aria-label={props.title}>
      <div>
        <h2>
          {props.title}{" "}
          {Boolean(props.total) && <span class="badge lit">{number(props.total ?? 0)}</span>}
        </h2>
        <small>{props.about}</small>
      </div>
      {props.children}
    </section>
  );
}

function Deed({ children, run }: { children: ComponentChildren; run: () => Promise<unknown> }) {
  const action = useAction();
  if (!useCanWrite()) return null;
  return (
    <>
      <button type="button" class="wordy" disabled={action.isBusy} onClick={() => action.run(run)}>
        {children}
      </button>
      <Problem error={action.error} />
    </>
  );
}

function usePages() {
  const [offset, setOffset] = useState(0);
  const pager = (total: number) => (
    <Pager offset={offset} size={PAGE} total={total} onTurn={setOffset} />
  );
  return { page: { limit: PAGE, offset }, pager };
}

function Duplicates() {
  const { page, pager } = usePages();
  const [isAsked, setAsked] = useState(false);
  const status = useRead("system_status", {});
  const entities = status.data?.entities;
  const isDue = isAsked || (entities !== undefined && entities <= COMPARED_UNASKED);
  const answer = useRead("find_duplicates", isDue ? page : null);
  const merge = (keep: string, other: string) => () =>
    call("merge_entities", { keep, merge: [other] });
  return (
    <Section
      title="Possible duplicates"
      total={answer.data?.total}
      about="A merge keeps every fact and name, and can be undone below."
    >
      <Problem error={status.error} retry={status.retry} />
      {entities !== undefined && !isDue && (
        <div class="row spread wrap">
          <p>Comparing {counted(entities, "entity", "entities")} takes a while.</p>
          <button type="button" class="primary" onClick={() => setAsked(true)}>
            Look for duplicates
          </button>
        </div>
      )}
      <Loaded answer={answer}>
        {({ pairs, total }) => (
          <>
            {pairs.map((pair) => (
              <article key={pair.keep + pair.merge} class="row spread wrap">
                <div class="stack tight">
                  <strong>
                    <EntityLink id={pair.keep} name={pair.keep_name} /> <small>and</small>{" "}
                    <EntityLink id={pair.merge} name={pair.merge_name} />{" "}
                    <span class="badge">{Math.round(100 * pair.score)}%</span>
                  </strong>
                  <small>{pair.reasons.join(" ")}</small>
                </div>
                <div class="row wrap">
                  <Deed run={merge(pair.keep, pair.merge)}>Merge as {pair.keep_name}</Deed>
                  {pair.merge_name !== pair.keep_name && (
                    <Deed run={merge(pair.merge, pair.keep)}>Merge as {pair.merge_name}</Deed>
                  )}
                </div>
              </article>
            ))}
            {!total && <p>No two entities look like one.</p>}
            {pager(total)}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Conflicts() {
  const { page, pager } = usePages();
  const answer = useRead("list_conflicts", page);
  return (
    <Section
      title="Conflicts"
      total={answer.data?.total}
      about="Values that hold at once, where only one should. Both remedies keep the history."
    >
      <Loaded answer={answer}>
        {({ conflicts, total }) => (
          <>
            {conflicts.map(({ facts }) => (
              <article key={facts[0]?.id} class="stack">
                {facts.map((fact) => (
                  <div key={fact.id} class="row spread wrap">
                    <FactLine fact={fact}>
                      <small>from {fact.contexts.join(", ")}</small>
                    </FactLine>
                    <div class="row">
                      <Deed run={() => call("end_fact", { id: fact.id })}>It has ended</Deed>
                      <Deed run={() => call("retract_fact", { id: fact.id })}>
                        It was never true
                      </Deed>
                    </div>
                  </div>
                ))}
              </article>
            ))}
            {!total && <p>Nothing is in conflict.</p>}
            {pager(total)}
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Merges() {
  const { page, pager } = usePages();
  const answer = useRead("list_merges", page);
  return (
    <Section
      title="Merges"
      total={answer.data?.total}
      about="Undoing one gives each entity back what was its own."
    >
      <Loaded answer={answer}>
        {({ merges, total }) => (
          <>
            {merges.map(({ merge_id, keep, merged }) => (
              <article key={merge_id} class="row spread">
                <span>
                  {merged.map((each) => each.name).join(", ")} <small>into</small>{" "}
                  <EntityLink id={keep.id} name={keep.name} />
                </span>
                <Deed run={() => call("unmerge_entities", { merge_id })}>Undo</Deed>
              </article>
            ))}
            {!total && <p>Nothing has been merged.</p>}
            {pager(total)}
          </>
        )}
      </Loaded>
    </Section>
  );
}
