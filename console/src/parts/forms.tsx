import { useId } from "preact/hooks";
import { go } from "../place";
import { number } from "../words";

export type Values = Record<string, string | undefined>;

/** A form's handler, given its trimmed values. Those left empty are undefined. */
export const submitted = (handle: (values: Values) => void) => (event: Event) => {
  event.preventDefault();
  const entries = [...new FormData(event.currentTarget as HTMLFormElement)];
  handle(
    Object.fromEntries(entries.map(([name, value]) => [name, `${value}`.trim() || undefined])),
  );
};

export interface FieldProps {
  label: string;
  name: string;
  value?: string | number | null;
  hint?: string;
  placeholder?: string;
  type?: "password" | "number";
  options?: readonly string[];
  required?: boolean;
  pattern?: string;
  min?: number;
  max?: number;
  step?: number;
}

/** Its value is only where it starts, so typing survives a redraw. */
export function Field({ label, value, hint, options, type, ...rest }: FieldProps) {
  const id = useId();
  const start = `${value ?? ""}`;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {options ? (
        <select id={id} name={rest.name} ref={startingAt(start)}>
          {options.map((each) => (
            <option key={each} value={each}>
              {each || "Default"}
            </option>
          ))}
        </select>
      ) : (
        <input id={id} type={type as "text"} defaultValue={start} autocomplete="off" {...rest} />
      )}
      {hint && <small>{hint}</small>}
    </div>
  );
}

const started = new WeakSet();
const startingAt = (value: string) => (select: HTMLSelectElement | null) => {
  if (!select || started.has(select)) return;
  started.add(select);
  if (value) select.value = value;
};

/** A number in the address, chosen from a few. */
export function Count(props: { name: string; label: string; value: number; options: number[] }) {
  const { name, label, value, options } = props;
  return (
    <label class="check">
      {label}
      <select value={value} onChange={(event) => go({ [name]: event.currentTarget.value })}>
        {[...new Set([...options, value])]
          .sort((one, other) => one - other)
          .map((each) => (
            <option key={each} value={each}>
              {number(each)}
            </option>
          ))}
      </select>
    </label>
  );
}

export function Check(props: {
  label: string;
  name?: string;
  checked: boolean;
  onChange?: (is: boolean) => void;
}) {
  const { label, name, checked, onChange } = props;
  const state = onChange ? { checked } : { defaultChecked: checked };
  return (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        value="1"
        {...state}
        onChange={(event) => onChange?.(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
