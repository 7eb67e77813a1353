import { useState } from "preact/hooks";
import { access, token } from "../api";
import { go, href, usePlace } from "../place";
import { useStore } from "../store";
import { toggleTheme } from "../theme";
import { Dialog } from "./Dialog";
import { Field, submitted } from "./forms";
import { IconButton } from "./Icon";

export function Header({ views }: { views: string[] }) {
  const place = usePlace();
  return (
    <header>
      <a class="brand" href={href({}, "graph")}>
        <img src="console/icon.svg" alt="" /> Ripplegraph
      </a>
      <nav aria-label="Views">
        {views.map((view) => (
          <a
            key={view}
            href={href({}, view)}
            aria-current={view === place.view ? "page" : undefined}
          >
            {view.charAt(0).toUpperCase() + view.slice(1)}
          </a>
        ))}
      </nav>
      <div class="row">
        <SpaceSwitcher />
        {useStore(token) && (
          <button type="button" onClick={() => token.set(null)}>
            Sign out
          </button>
        )}
        <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
      </div>
    </header>
  );
}

function SpaceSwitcher() {
  const place = usePlace();
  const granted = useStore(access);
  const [isNaming, setNaming] = useState(false);
  const current = place.text("space") ?? granted?.space;
  const open = (space?: string) => {
    setNaming(!space);
    if (space) go({ space }, place.view);
  };
  if (!granted) return null;
  return (
    <>
      <select
        aria-label="Space"
        value={current}
        onChange={(event) => open(event.currentTarget.value)}
      >
        {[...new Set([...granted.spaces, current])].map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
        <option value="">Another space…</option>
      </select>
      {isNaming && (
        <Dialog title="Open a space" onClose={() => setNaming(false)}>
          <form class="stack" onSubmit={submitted((values) => open(values.space))}>
            <Field
              label="Name"
              name="space"
              required
              hint="A new one is made when you first store something."
            />
            <button type="submit" class="primary">
              Open
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
