import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** A button with a popover, which Escape or a click elsewhere closes. */
export function Menu(props: {
  label: ComponentChildren;
  onToggle: (isOpen: boolean) => void;
  children: ComponentChildren;
}) {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const details = menu.current as HTMLDetailsElement;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    function leave(event: PointerEvent) {
      if (!details.contains(event.target as Node)) details.open = false;
    }
    function press(event: KeyboardEvent) {
      if (event.key !== "Escape" || !details.open) return;
      event.stopPropagation();
      details.open = false;
      details.querySelector("summary")?.focus();
    }
    addEventListener("pointerdown", leave, options);
    addEventListener("keydown", press, options);
    return () => listening.abort();
  }, []);
  return (
    <details ref={menu} class="menu" onToggle={(event) => props.onToggle(event.currentTarget.open)}>
      <summary class="button">{props.label}</summary>
      <div class="popover stack">{props.children}</div>
    </details>
  );
}
