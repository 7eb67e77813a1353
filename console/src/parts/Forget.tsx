import { useState } from "preact/hooks";
import { type Arguments, call, useAction, useCanWrite, useRead } from "../api";
import type { Receipt } from "../operations";
import { counted, cut, number, spoken } from "../words";
import { Dialog } from "./Dialog";
import { Loaded, Notes, Problem } from "./states";

interface Props {
  what: string;
  target: Arguments<"forget">;
  onDone?: () => void;
}

export function ForgetButton(props: Props) {
  const [isOpen, setOpen] = useState(false);
  if (!useCanWrite()) return null;
  return (
    <>
      <button type="button" class="link danger" onClick={() => setOpen(true)}>
        Forget
      </button>
      {isOpen && <Preview {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Preview({ what, target, onDone, onClose }: Props & { onClose: () => void }) {
  const preview = useRead("forget", { ...target, dry_run: true });
  const action = useAction();
  async function forget() {
    await call("forget", target);
    onClose();
    onDone?.();
  }
  return (
    <Dialog title={`Forget ${what}?`} onClose={onClose}>
      <Loaded answer={preview}>
        {(receipt) => (
          <div class="stack">
            <p>
              This erases {counted(receipt.memories_total, "memory", "memories")},{" "}
              {counted(receipt.facts_total, "fact")} and{" "}
              {counted(receipt.entities_total, "entity", "entities")}, from history too. It cannot
              be undone.
            </p>
            <Lists receipt={receipt} />
            <Notes notes={receipt.notes} />
            <Problem error={action.error} />
            <div class="row end">
              <button type="button" onClick={onClose}>
                Keep it
              </button>
              <button
                type="button"
                class="primary danger"
                disabled={action.isBusy}
                onClick={() => action.run(forget)}
              >
                {action.isBusy ? "Forgetting…" : "Forget for good"}
              </button>
            </div>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

const TITLES = {
  memories: "Memories that go",
  facts: "Facts that go",
  entities: "Entities that go",
  changed: "Entities that stay, without what it said of them",
  kept: "Facts that stay, on other evidence",
  reopened: "Facts that hold again",
  mentioned_in: "Memories that only mention it, and stay",
};

function Lists({ receipt }: { receipt: Receipt }) {
  const lineOf = (item: Receipt[keyof typeof TITLES][number]) =>
    "content" in item
      ? cut(item.content, 120)
      : "relation" in item
        ? `${item.source_name} ${spoken(item.relation)} ${item.target_name}`
        : item.name;
  const kinds = (Object.keys(TITLES) as (keyof typeof TITLES)[]).filter(
    (kind) => receipt[kind].length,
  );
  return (
    <>
      {kinds.map((kind) => {
        const more = receipt[`${kind}_total`] - receipt[kind].length;
        return (
          <section key={kind} aria-label={TITLES[kind]}>
            <h3>{TITLES[kind]}</h3>
            <ul>
              {receipt[kind].map((item) => (
                <li key={item.id}>{lineOf(item)}</li>
              ))}
              {more > 0 && <li>and {number(more)} more</li>}
            </ul>
          </section>
        );
      })}
    </>
  );
}
