import { useState } from "preact/hooks";
import { useCanWrite, useRead } from "../api";
import type { Memory } from "../operations";
import { ForgetButton } from "../parts/Forget";
import { MemoryCard } from "../parts/records";
import { Empty, Loaded, Pager } from "../parts/states";
import { adjust, go, href, usePlace } from "../place";
import { counted, number } from "../words";
import { Editor } from "./Editor";

const PAGE = 20;

export function MemoriesView() {
  const place = usePlace();
  const canWrite = useCanWrite();
  const [tag, thread, offset] = [
    place.text("tag"),
    place.text("thread"),
    place.number("offset", 0),
  ];
  const [edited, setEdited] = useState<Memory | "new">();
  const answer = useRead("list_memories", {
    tags: tag ? [tag] : undefined,
    thread,
    oldest_first: Boolean(thread),
    limit: PAGE,
    offset,
  });
  const tags = useRead("list_tags", { limit: 16, max_memory_ids: 0 }).data?.tags ?? [];
  const all = href({}, "memories");
  return (
    <div class="page stack">
      <div class="row spread">
        <h1>
          {answer.data ? counted(answer.data.total, "memory", "memories") : "Memories"}
          {tag && ` tagged ${tag}`}
          {thread && ` in ${thread}`}
        </h1>
        <div class="row">
          {thread && (
            <ForgetButton
              what={`the thread ${thread}`}
              target={{ thread }}
              onDone={() => go({}, "memories")}
            />
          )}
          {(tag || thread) && (
            <a class="button" href={all}>
              Show all
            </a>
          )}
          {canWrite && (
            <button type="button" class="primary" onClick={() => setEdited("new")}>
              Add a memory
            </button>
          )}
        </div>
      </div>
      {tags.length > 0 && (
        <nav class="row wrap" aria-label="Tags">
          {tags.map(({ id, label, weight }) => (
            <a
              key={id}
              class={id === tag?.toLowerCase() ? "badge lit" : "badge"}
              href={href({ tag: label }, "memories")}
            >
              #{label} {number(weight)}
            </a>
          ))}
        </nav>
      )}
      <Loaded answer={answer}>
        {({ items, total }) => (
          <>
            {items.length ? (
              <section class="card list" aria-label="Memories">
                {items.map((memory) => (
                  <MemoryCard key={memory.id} memory={memory}>
                    <span class="row pushed">
                      {canWrite && (
                        <button type="button" class="link" onClick={() => setEdited(memory)}>
                          Edit
                        </button>
                      )}
                      <ForgetButton what="this memory" target={{ memory: memory.id }} />
                    </span>
                  </MemoryCard>
                ))}
              </section>
            ) : (
              <Empty title="No memories here">
                Add one, <a href={href({}, "status")}>import a file</a>, or let an agent remember
                through MCP.
              </Empty>
            )}
            <Pager
              offset={offset}
              size={PAGE}
              total={total}
              onTurn={(to) => (offset < total ? go : adjust)({ offset: to || null })}
            />
          </>
        )}
      </Loaded>
      {edited && (
        <Editor
          memory={edited === "new" ? undefined : edited}
          onClose={() => setEdited(undefined)}
        />
      )}
    </div>
  );
}
