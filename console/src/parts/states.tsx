/** What stands in for content: while it loads, when it fails, and when there is none. */
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Answer, Failure } from "../api";
import { href } from "../place";
import { number } from "../words";

export function Loaded<T>(props: { answer: Answer<T>; children: (data: T) => ComponentChildren }) {
  const { data, error, isLoading, retry } = props.answer;
  if (error) return <Problem error={error} retry={retry} />;
  if (data === undefined) return isLoading ? <Loading /> : null;
  return (
    <div class="contents" aria-busy={isLoading}>
      {props.children(data)}
    </div>
  );
}

export const Loading = () => (
  <p class="loading" role="status">
    Loading…
  </p>
);

export function Problem({ error, retry }: { error?: Failure; retry?: () => void }) {
  if (!error) return null;
  const mayPass = !error.status || error.status >= 500;
  return (
    <div class="error" role="alert">
      <p>{error.message}</p>
      {retry && mayPass && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export const EmptySpace = () => (
  <Empty title="This space has no entities yet">
    <a href={href({}, "status")}>Import a file</a>, <a href={href({}, "memories")}>add a memory</a>,
    or run <code>ripplegraph demo</code> and choose the space demo.
  </Empty>
);

export const Notes = ({ notes }: { notes: string[] }) => (
  <>
    {notes.map((note) => (
      <p key={note} class="note">
        {note}
      </p>
    ))}
  </>
);

interface Paging {
  offset: number;
  size: number;
  hasMore?: boolean;
  total?: number;
  onTurn: (offset: number) => void;
}

export function Pager({
  offset,
  size,
  total,
  hasMore = offset + size < (total ?? 0),
  onTurn,
}: Paging) {
  // The last item of the last page may have been merged, forgotten or filtered away.
  useEffect(() => {
    if (offset && total !== undefined && offset >= total)
      onTurn(size * Math.max(0, Math.ceil(total / size) - 1));
  }, [offset, total]);
  if (!offset && !hasMore) return null;
  const range = total
    ? `${number(offset + 1)} to ${number(Math.min(offset + size, total))} of ${number(total)}`
    : "";
  return (
    <div class="row spread pager">
      <button type="button" disabled={!offset} onClick={() => onTurn(Math.max(0, offset - size))}>
        Previous
      </button>
      <small>{range}</small>
      <button type="button" disabled={!hasMore} onClick={() => onTurn(offset + size)}>
        Next
      </button>
    </div>
  );
}
