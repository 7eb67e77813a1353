import { request, useAction, useCanWrite, useRead } from "../api";
import type { Statistics, Status } from "../operations";
import { ForgetButton } from "../parts/Forget";
import { Properties } from "../parts/records";
import { Loaded, Problem } from "../parts/states";
import { href } from "../place";
import { save } from "../saving";
import { number, spoken } from "../words";
import { History } from "./History";
import { Importer } from "./Importer";

const RELATIONS_SHOWN = 10;

export function StatusView() {
  const status = useRead("system_status", {});
  const statistics = useRead("relationship_stats", {});
  const canWrite = useCanWrite();
  return (
    <div class="page wide stack">
      <Loaded answer={status}>
        {(found) => (
          <>
            <section class="tiles" aria-label="Counts">
              {(["entities", "facts", "memories", "relations"] as const).map((name) => (
                <div key={name} class="card">
                  <strong>{number(found[name])}</strong> <small>{name}</small>
                </div>
              ))}
            </section>
            <div class="columns">
              <div class="stack">
                <section class="card stack" aria-label="Relationship quality">
                  <h2>Relationship quality</h2>
                  <Loaded answer={statistics}>{(figures) => <Quality figures={figures} />}</Loaded>
                </section>
                <Pending status={found} />
              </div>
              <div class="stack">
                {canWrite && <Importer />}
                <Sources status={found} />
                <History />
              </div>
            </div>
          </>
        )}
      </Loaded>
    </div>
  );
}

function Quality({ figures }: { figures: Statistics }) {
  if (!figures.facts) return <p>No fact holds yet.</p>;
  return (
    <>
      <Properties
        values={{
          "Facts that hold now": number(figures.facts),
          "Facts per entity": number(figures.facts_per_entity),
          "Entities without a fact": number(figures.isolated_entities),
          "Separate parts": `${number(figures.components)}, the largest of ${number(figures.largest_component)}`,
          "Entities with a vector": `${Math.round(100 * figures.embedding_coverage)}%`,
        }}
      />
      <Bars title="Confidence" counts={figures.by_confidence} />
      <Bars title="Origin" counts={figures.by_method} />
      <Bars title="Commonest relations" counts={figures.by_relation} />
    </>
  );
}

function Bars({ title, counts }: { title: string; counts: Record<string, number> }) {
  const rows = Object.entries(counts)
    .filter(([, count]) => count)
    .sort((one, other) => other[1] - one[1]);
  return (
    <div class="stack tight">
      <h3>{title}</h3>
      {rows.slice(0, RELATIONS_SHOWN).map(([name, count]) => (
        <div key={name} class="bar">
          <span class="clipped">{spoken(name)}</span>
          <div class="track">
            <span style={{ width: `${(100 * count) / (rows[0]?.[1] ?? 1)}%` }} />
          </div>
          <small>{number(count)}</small>
        </div>
      ))}
    </div>
  );
}

function Pending({ status }: { status: Status }) {
  const waiting = Object.entries(status.pending_embeddings).filter(([, count]) => count);
  return (
    <section class="card stack" aria-label="Pending work">
      <h2>Pending work</h2>
      <p>
        {waiting.length
          ? `To embed when a search by meaning needs them: ${waiting.map(([name, count]) => `${number(count)} ${spoken(name)}`).join(", ")}.`
          : "Nothing is waiting."}
      </p>
      <small>Embedder: {status.models.embedder ?? "none, so searches go by words alone"}</small>
    </section>
  );
}

function Sources({ status }: { status: Status }) {
  const action = useAction();
  const download = async () =>
    save(await (await request("api/v1/export", {})).blob(), `${status.space}.jsonl`);
  const more = status.contexts_total - status.contexts.length;
  return (
    <section class="card list" aria-label="Contexts">
      <div class="row spread">
        <h2>Contexts</h2>
        <button
          type="button"
          disabled={action.isBusy}
          onClick={() => action.run(download, { isWrite: false })}
        >
          Export everything
        </button>
      </div>
      <Problem error={action.error} />
      {status.contexts.map((context) => (
        <div key={context} class="row spread">
          <a class="clipped" href={href({ context }, "graph")}>
            {context}
          </a>
          <ForgetButton what={`all that came from ${context}`} target={{ context }} />
        </div>
      ))}
      {more > 0 && <small>and {number(more)} more</small>}
      {!status.contexts_total && (
        <small>Each imported file or source of facts will be listed here.</small>
      )}
    </section>
  );
}
