import { useLayoutEffect, useState } from "preact/hooks";

/** A value outside the components, which redraws those that use it. */
export class Store<T> {
  private listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T) {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  subscribe(listener: (value: T) => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

export function useStore<T>(store: Store<T>): T {
  const [, redraw] = useState(store.value);
  useLayoutEffect(() => store.subscribe(redraw), [store]);
  return store.value;
}
