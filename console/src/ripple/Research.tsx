import type { WebResearch } from "../operations";

/** Queries to take elsewhere. Nothing is sent unless the reader follows the link. */
export function Research({ research }: { research: WebResearch }) {
  const { modality_used, reason, dynamic, exa } = research;
  return (
    <section class="research stack tight" aria-label="Research">
      <div class="row spread">
        <small title={reason}>
          Research it with <strong>{modality_used}</strong>
        </small>
        {exa.url.startsWith("https://") && (
          <a href={exa.url} target="_blank" rel="noreferrer">
            Ask Exa ↗
          </a>
        )}
      </div>
      <code title="Click to select it">{dynamic.query}</code>
    </section>
  );
}
