import type { Result } from "../api";
import { EntityLink, Facts, MemoryCard, Steps, Swatch } from "../parts/records";
import { Empty, Notes } from "../parts/states";
import { cut } from "../words";

const REASONS = {
  vector: "similar meaning",
  keyword: "shares words",
  graph: "linked in the graph",
};

export function Recollection({ found }: { found: Result<"recall"> }) {
  const isEmpty = !found.results.length && !found.facts.length;
  const lead = (id: string) => `${id} is out of date: `;
  const notesOn = (id: string) => found.notes.filter((note) => note.startsWith(lead(id)));
  const placed = new Set(found.results.flatMap(({ memory }) => notesOn(memory.id)));
  return (
    <>
      <Notes notes={found.notes.filter((note) => !placed.has(note))} />
      {isEmpty && <Empty title="Nothing was found">Try other words, or fewer options.</Empty>}
      {found.facts.length > 0 && (
        <section class="card list" aria-label="Facts">
          <h2>Facts that bear on it</h2>
          <Facts facts={found.facts} />
        </section>
      )}
      {found.results.length > 0 && (
        <section class="card list" aria-label="Memories">
          <h2>Memories</h2>
          {found.results.map(({ memory, excerpt, channels }) => (
            <MemoryCard key={memory.id} memory={memory} excerpt={excerpt}>
              <span class="row wrap pushed">
                {channels.map((channel) => (
                  <span key={channel} class="badge lit">
                    {REASONS[channel]}
                  </span>
                ))}
              </span>
              {notesOn(memory.id).map((note) => (
                <small key={note} class="outdated">
                  Out of date: {note.slice(lead(memory.id).length).replace(/ \(fact:\d+\)/, "")}
                </small>
              ))}
            </MemoryCard>
          ))}
        </section>
      )}
      {found.related.length > 0 && (
        <section class="card list" aria-label="Related">
          <h2>Related through the graph</h2>
          {found.related.map(({ memory, excerpt, reason }) => (
            <MemoryCard key={memory.id} memory={memory} excerpt={excerpt}>
              <small class="pushed reason">{reason}</small>
            </MemoryCard>
          ))}
        </section>
      )}
    </>
  );
}

export function FoundEntities({ found }: { found: Result<"graph_search"> }) {
  return (
    <>
      <Notes notes={found.notes} />
      {found.results.length ? (
        <section class="card list" aria-label="Entities">
          {found.results.map((each) => (
            <article key={each.entity_id} class="stack tight">
              <div class="row spread">
                <strong>
                  <Swatch type={each.entity_type} />{" "}
                  <EntityLink id={each.entity_id} name={`${each.properties.name}`} />{" "}
                  <small>{each.entity_type}</small>
                </strong>
                <small title={each.score_type}>{Number(each.score.toPrecision(3))}</small>
              </div>
              {each.summary && <p>{cut(each.summary, 240)}</p>}
              {each.path_start && each.path_steps?.[0] && (
                <Steps start={each.path_start} steps={each.path_steps} />
              )}
            </article>
          ))}
          {found.has_more && <small>There are more. Raise Results under Options.</small>}
        </section>
      ) : (
        <Empty title="Nothing was found">Try another start, more depth, or fewer options.</Empty>
      )}
    </>
  );
}
