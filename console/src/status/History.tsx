import { useState } from "preact/hooks";
import { type Arguments, useRead } from "../api";
import type { KeptFinding, PastSearch } from "../operations";
import { Loaded, Pager } from "../parts/states";
import { href } from "../place";
import { counted, cut, shortTime, spoken } from "../words";

const PAGE = 8;
/** Arguments that change what is found, and that the Ripple view does not have. */
const NOT_REPEATED = ["density_metric", "methods", "known_at"] as const;

export function History() {
  const [offset, setOffset] = useState(0);
  const answer = useRead("pebble_history", { limit: PAGE, offset });
  return (
    <section class="card list" aria-label="Search history">
      <h2>Search history</h2>
      <Loaded answer={answer}>
        {({ searches, total }) => (
          <>
            {searches.map((search) => (
              <Entry key={search.search_id} search={search} />
            ))}
            {!total && (
              <small>
                No pebble has been dropped yet. <a href={href({}, "ripple")}>Drop one.</a>
              </small>
            )}
            <Pager offset={offset} size={PAGE} total={total} onTurn={setOffset} />
          </>
        )}
      </Loaded>
    </section>
  );
}

function Entry({ search }: { search: PastSearch }) {
  const given = search.arguments as Arguments<"pebble_search">;
  const again = {
    start: search.start_node,
    hops: search.hops,
    from: (given.min_hops ?? search.hops) < search.hops && given.min_hops,
    top: given.top_n ?? 10,
    direction: given.direction !== "both" && given.direction,
    as_of: given.as_of,
    relation: given.relation_types,
    context: given.contexts,
    confidence: given.min_confidence || null,
    ended: given.include_invalidated,
  };
  const lost = NOT_REPEATED.filter((name) => given[name] && given[name] !== "degree");
  return (
    <article class="stack tight">
      <div class="row spread">
        <a href={href(again, "ripple")}>
          {search.start_label}, {again.from && `${again.from} to `}
          {counted(search.hops, "hop")}
          {given.as_of && `, as of ${shortTime(given.as_of)}`}
        </a>
        <small>{shortTime(search.searched_at)}</small>
      </div>
      <small class="clipped">
        {search.discoveries.map((each) => each.label).join(" · ") || "Nothing was found."}
      </small>
      {lost.length > 0 && <small>The link leaves out its {lost.map(spoken).join(", ")}.</small>}
      {search.findings.length > 0 && (
        <details>
          <summary>{counted(search.findings.length, "finding")} from the web</summary>
          <ul>
            {search.findings.map((finding) => (
              <Finding key={finding.memory} finding={finding} />
            ))}
          </ul>
        </details>
      )}
    </article>
  );
}

function Finding({ finding: { url, title, about } }: { finding: KeptFinding }) {
  const name = cut(title || url, 100);
  return (
    <li>
      {/^https?:\/\//i.test(url) ? (
        <a href={url} title={url} target="_blank" rel="noreferrer">
          {name} ↗
        </a>
      ) : (
        name
      )}{" "}
      {about.length > 0 && <small>about {about.join(", ")}</small>}
    </li>
  );
}
