import { useState } from "preact/hooks";
import { useRead } from "../api";
import type { Fact } from "../operations";
import { Check } from "../parts/forms";
import { adjust, go, usePlace } from "../place";
import { number, spoken } from "../words";

const SIZES = [50, 200, 500, 2000];
const NAMES = ["relation", "context", "confidence", "weight", "ended", "size"];

export function useFilters() {
  const place = usePlace();
  const some = (name: string) => (place.flag(name) ? place.list(name) : undefined);
  return {
    facts: {
      // Without a time, facts that are yet to start would come with those that have ended.
      as_of: place.text("as_of") ?? (place.flag("ended") ? "now" : undefined),
      include_invalidated: place.flag("ended"),
      contexts: some("context"),
      min_confidence: place.number("confidence", 0),
    },
    relations: some("relation"),
    weight: place.number("weight", 0),
    size: place.number("size", innerWidth < 700 ? 50 : 200),
  };
}

export function Filters({ facts }: { facts: Fact[] }) {
  const place = usePlace();
  const filters = useFilters();
  const [isOpen, setOpen] = useState(false);
  const status = useRead("system_status", isOpen ? {} : null);
  // Those seen before stay on offer once a filter hides their facts.
  const [relations] = useState(new Set(filters.relations));
  for (const fact of facts) relations.add(fact.relation);
  const heaviest = Math.ceil(Math.max(1, filters.weight, ...facts.map((fact) => fact.weight)));
  const active = NAMES.filter((name) => place.flag(name));
  return (
    <details class="menu" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="button">
        Filters{active.length > 0 && <span class="badge lit">{active.length}</span>}
      </summary>
      <div class="popover stack">
        <Choice name="relation" label="Relation" options={[...relations].sort()} say={spoken} />
        <Choice
          name="context"
          label="Context"
          options={status.data?.contexts ?? filters.facts.contexts ?? []}
          say={String}
        />
        <Floor name="confidence" label="Confidence" max={1} step={0.05} />
        {heaviest > 1 && (
          <Floor name="weight" label="Connection strength" max={heaviest} step={1} />
        )}
        <label class="field">
          Entities in the overview
          <select
            value={filters.size}
            onChange={(event) => go({ size: event.currentTarget.value })}
          >
            {[...new Set([...SIZES, filters.size])].map((size) => (
              <option key={size} value={size}>
                {number(size)}
              </option>
            ))}
          </select>
        </label>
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
      </div>
    </details>
  );
}

function Choice(props: {
  name: string;
  label: string;
  options: string[];
  say: (option: string) => string;
}) {
  return (
    <label class="field">
      {props.label}
      <select
        value={usePlace().text(props.name) ?? ""}
        onChange={(event) => go({ [props.name]: event.currentTarget.value })}
      >
        <option value="">Any</option>
        {props.options.map((option) => (
          <option key={option} value={option}>
            {props.say(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Floor({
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
