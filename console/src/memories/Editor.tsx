import { useRef } from "preact/hooks";
import { type Arguments, call, useAction } from "../api";
import type { Memory } from "../operations";
import { Dialog } from "../parts/Dialog";
import { Field, submitted, type Values } from "../parts/forms";
import { Problem } from "../parts/states";
import { listOf, textOf } from "../words";

const LABELS = {
  title: "Title",
  author: "Author",
  occurred_at: "When",
  thread: "Thread",
  tags: "Tags",
  about: "About",
};
const PLACEHOLDERS: Values = {
  occurred_at: "2024-03-01",
  tags: "With commas",
  about: "Entity names",
};
const NAMES = Object.keys(LABELS) as (keyof typeof LABELS)[];

export function Editor({ memory, onClose }: { memory?: Memory; onClose: () => void }) {
  const action = useAction();
  const text = useRef<HTMLTextAreaElement>(null);
  function shown(name: keyof typeof LABELS) {
    const value = memory?.[name];
    return (Array.isArray(value) ? textOf(value) : value) || undefined;
  }

  /** Only what was changed is sent, so that an automatic tag stays as it is. */
  async function store(values: Values) {
    const changed = NAMES.filter((name) => values[name] !== shown(name));
    const given: Omit<Arguments<"remember">, "content"> = Object.fromEntries(
      changed
        .filter((name) => values[name])
        .map((name) => [
          name,
          name === "tags" || name === "about" ? listOf(values[name]) : values[name],
        ]),
    );
    const content = text.current?.value ?? "";
    if (memory) {
      const isReworded = content !== memory.content.replace(/\r\n?/g, "\n");
      const clear = changed.filter((name) => !values[name]);
      await call("update_memory", {
        ...given,
        id: memory.id,
        content: isReworded ? content : undefined,
        clear,
      });
    } else await call("remember", { ...given, content });
    onClose();
  }

  return (
    <Dialog title={memory ? "Edit the memory" : "Add a memory"} onClose={onClose}>
      <form class="stack" onSubmit={submitted((values) => action.run(() => store(values)))}>
        <label class="field">
          Text
          <textarea ref={text} rows={7} required defaultValue={memory?.content} />
        </label>
        <div class="fields">
          {NAMES.map((name) => (
            <Field
              key={name}
              name={name}
              label={LABELS[name]}
              placeholder={PLACEHOLDERS[name]}
              value={shown(name)}
            />
          ))}
        </div>
        <Problem error={action.error} />
        <div class="row end">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="primary" disabled={action.isBusy}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
