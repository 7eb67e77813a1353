/** What is shown, kept in the URL's fragment: it can be shared, and is never sent to the server. */
import { Store, useStore } from "./store";

export type Changes = Record<string, string | number | boolean | string[] | null | undefined>;

class Place {
  readonly view: string;
  readonly query: URLSearchParams;

  constructor(
    fragment: string,
    /** Whether a slider led here, on its way elsewhere. */
    readonly isPassing = false,
  ) {
    const [path = "", query] = fragment.split("?");
    this.view = path.replace(/^#?\/?/, "") || "graph";
    this.query = new URLSearchParams(query);
  }

  text = (name: string) => this.query.get(name) || undefined;
  list = (name: string) => this.query.getAll(name);
  flag = (name: string) => this.query.has(name);
  number = (name: string, usual: number) => {
    const given = Number(this.text(name));
    return Number.isFinite(given) ? given : usual;
  };
}

export const place = new Store(new Place(location.hash));
export const usePlace = () => useStore(place);
addEventListener("hashchange", () => place.set(new Place(location.hash)));

/** A link to this view with some changes, or to another view of the same space. */
export function href(changes: Changes, view?: string): string {
  const query = new URLSearchParams(view ? "" : place.value.query);
  for (const [name, value] of Object.entries({ space: place.value.text("space"), ...changes })) {
    query.delete(name);
    for (const each of Array.isArray(value) ? value : [value]) {
      if (each || each === 0) query.append(name, each === true ? "1" : String(each));
    }
  }
  return `#/${view ?? place.value.view}${query.size ? `?${query}` : ""}`;
}

let pending = 0;

export function go(changes: Changes, view?: string) {
  clearTimeout(pending);
  const fragment = href(changes, view);
  history.pushState(null, "", fragment);
  place.set(new Place(fragment));
}

/** For sliders: no step in the history, and the URL follows late, as browsers limit its rate. */
export function adjust(changes: Changes) {
  const fragment = href(changes);
  place.set(new Place(fragment, true));
  clearTimeout(pending);
  pending = setTimeout(() => history.replaceState(null, "", href({})), 150);
}
