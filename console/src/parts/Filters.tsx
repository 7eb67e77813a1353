import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useRead } from "../api";
import { adjust, go, place, usePlace } from "../place";
import { number, spoken } from "../words";
import { Check } from "./forms";
import { Menu } from "./Menu";

const RELATIONS_OFFERED = 2000;
const OF_FACTS = ["relation", "context", "confidence", "ended"];
const NAMES = [...OF_FACTS, "weight", "size", "direction"];

/** The filters on facts and the date, for a link to another view. */
export const carried = () =>
  Object.fromEntries([...OF_FACTS, "as_of"].map((name) => [name, place.value.list(name)]));

export function useFilters() {
  const place = usePlace();
  const some = (name: string) => (place.flag(name) ? place.list(name) : undefined);
  return {
    facts: {
      // Without a time, facts that are yet to start would come with those that have ended.
      as_of: place.text("as_of") ?? (place.flag("ended") ? "now" : undefined),
      include_invalidated: place.flag("ended"),
      contexts: some("context"),
      min_confidence: place.text("confidence"),
    },
    relations: some("relation"),
  };
}

/** Its children are a view's own filters. */
export function Filters({ children }: { children: ComponentChildren }) {
  const place = usePlace();
  const [isOpen, setOpen] = useState(false);
  const status = useRead("system_status", isOpen ? {} : null);
  const known = useRead(
    "get_subgraph",
    isOpen ? { densest: 0, max_relations: RELATIONS_OFFERED } : null,
  );
  const active = NAMES.filter((name) => place.flag(name));
  const label = <>Filters{active.length > 0 && <span class="badge lit">{active.length}</span>}</>;
  return (
    <Menu label={label} onToggle={setOpen}>
      <Choice name="relation" label="Relation" options={known.data?.relations} say={spoken} />
      <Choice name="context" label="Context" options={status.data?.contexts} say={String} />
      <Floor name="confidence" label="Confidence" max={1} step={0.05} />
      {children}
      <Check
        label="Show facts that have ended"
        checked={place.flag("ended")}
        onChange={(ended) => go({ ended })}
      />
      <button
        type="button"
        disabled={!active.length}
        onClick={() => go(Object.fromEntries(NAMES.map((name) => [name, null])))}
      >
        Clear the filters
      </button>
    </Menu>
  );
}

export function Choice(props: {
  name: string;
  label: string;
  options?: string[];
  say: (option: string) => string;
}) {
  const chosen = usePlace().list(props.name);
  return (
    <label class="field">
      {props.label}
      <select
        value={chosen[0] ?? ""}
        onChange={(event) => go({ [props.name]: event.currentTarget.value })}
      >
        <option value="">Any</option>
        {[...new Set([...(props.options ?? []), ...chosen.slice(0, 1)])].map((option) => (
          <option key={option} value={option}>
            {(option === chosen[0] ? chosen : [option]).map(props.say).join(", ")}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Floor({
  name,
  label,
  max,
  step,
}: {
  name: string;
  label: string;
  max: number;
  step: number;
}) {
  const value = usePlace().number(name, 0);
  return (
    <label class="field">
      {label}: {value ? `${number(value)} or more` : "any"}
      <input
        type="range"
        min={0}
        max={max}
        step={step}
        value={value}
        onInput={(event) => adjust({ [name]: event.currentTarget.valueAsNumber || null })}
      />
    </label>
  );
}
