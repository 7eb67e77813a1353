import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, useRead } from "../api";
import { counted } from "../words";
import { Swatch } from "./records";

interface Props {
  label: string;
  /** What it shows while nobody types. */
  chosen?: string;
  onPick: (id: string) => void;
  onType?: (text: string) => void;
}

export function EntityPicker({ label, chosen, onPick, onType }: Props) {
  const [typed, setTyped] = useState<string>();
  const [asked, setAsked] = useState("");
  const [active, setActive] = useState(0);
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  // A name that arrives after the focus would else have the next keys appended to it.
  useLayoutEffect(() => {
    if (typed === undefined && input.current === document.activeElement) input.current?.select();
  }, [chosen]);
  useEffect(() => {
    const timer = setTimeout(() => setAsked(typed?.trim() ?? ""), 80);
    return () => clearTimeout(timer);
  }, [typed]);
  const answer = useRead("complete_name", asked ? { start: asked } : null);
  const nodes = typed ? answer.data?.nodes : undefined;

  function type(text?: string) {
    setTyped(text);
    setActive(0);
    onType?.(text ?? "");
  }
  function pick(entity?: string) {
    if (!entity) return;
    type();
    onPick(entity);
  }
  async function press(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const start = typed?.trim();
    if (!start || !(step || event.key === "Enter" || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (step) setActive((active + step + (nodes?.length ?? 0)) % (nodes?.length || 1));
    else if (event.key === "Escape") type();
    else if (asked === start && !answer.isLoading) pick(nodes?.[active]?.id);
    else pick((await call("complete_name", { start }).catch(() => undefined))?.nodes[0]?.id);
  }

  return (
    <div class="picker">
      <input
        ref={input}
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded={Boolean(nodes)}
        aria-controls={id}
        aria-activedescendant={nodes?.length ? `${id}-${active}` : undefined}
        placeholder={label}
        autocomplete="off"
        value={typed ?? chosen ?? ""}
        onInput={(event) => type(event.currentTarget.value)}
        onFocus={(event) => event.currentTarget.select()}
        onBlur={() => type()}
        onKeyDown={press}
      />
      {nodes && (
        <div class="popover" id={id} role="listbox" aria-label="Matching entities">
          {nodes.map((node, at) => (
            <div
              key={node.id}
              id={`${id}-${at}`}
              role="option"
              tabIndex={-1}
              aria-selected={at === active}
              onMouseDown={(event) => {
                event.preventDefault();
                pick(node.id);
              }}
            >
              <Swatch type={node.type} />
              <span class="clipped">{node.name}</span>
              <small>{counted(node.density, "fact")}</small>
            </div>
          ))}
          {!nodes.length && <small>No name begins so. The Search tab finds by meaning.</small>}
        </div>
      )}
    </div>
  );
}
