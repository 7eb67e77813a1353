import { isInferred, Swatch } from "../parts/records";
import { cut, spoken } from "../words";
import type { Shown } from "./Canvas";

const TYPES_LISTED = 12;

export function Legend({ shown }: { shown: Shown }) {
  const counts = new Map<string, number>();
  for (const { type } of shown.nodes) if (type) counts.set(type, (counts.get(type) ?? 0) + 1);
  const types = [...counts].sort((one, other) => other[1] - one[1]).slice(0, TYPES_LISTED);
  return (
    <ul class="legend" aria-label="Legend">
      {shown.facts.some(isInferred) && (
        <li>
          <span class="stroke inferred" /> inferred
        </li>
      )}
      {shown.ended.length > 0 && (
        <li>
          <span class="stroke ended" /> ended
        </li>
      )}
      {types.map(([type]) => (
        <li key={type}>
          <Swatch type={type} /> {cut(spoken(type), 24)}
        </li>
      ))}
    </ul>
  );
}
