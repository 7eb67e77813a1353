import { render } from "preact";
import { useEffect } from "preact/hooks";
import { access, request, token, useAnswer } from "./api";
import { GraphView } from "./graph/GraphView";
import { MemoriesView } from "./memories/MemoriesView";
import type { Access } from "./operations";
import { Header } from "./parts/Header";
import { SignIn } from "./parts/SignIn";
import { Empty, Loaded } from "./parts/states";
import { href, usePlace } from "./place";
import { ReviewView } from "./review/ReviewView";
import { RippleView } from "./ripple/RippleView";
import { SearchView } from "./search/SearchView";
import { StatusView } from "./status/StatusView";
import { useStore } from "./store";

const VIEWS = new Map(
  Object.entries({
    graph: GraphView,
    ripple: RippleView,
    search: SearchView,
    memories: MemoriesView,
    review: ReviewView,
    status: StatusView,
  }),
);

async function admit(): Promise<boolean> {
  const isAdmitted = token.value || !(await (await request("health")).json()).needs_token;
  access.set(isAdmitted ? ((await (await request("api/v1/spaces")).json()) as Access) : undefined);
  return Boolean(isAdmitted);
}

function focusSearch(event: KeyboardEvent) {
  if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
  event.preventDefault();
  document.querySelector<HTMLElement>("main input:not([type=checkbox], [type=file])")?.focus();
}

function App() {
  const place = usePlace();
  const granted = useStore(access);
  const admission = useAnswer(`${useStore(token)}`, admit);
  const View = VIEWS.get(place.view);
  useEffect(() => {
    document.title = `${place.view} · ${granted?.space ?? "sign in"} · Ripplegraph`;
  });

  const isRefused = admission.error?.status === 401;
  if (isRefused || (admission.data !== undefined && !granted)) {
    return <SignIn error={isRefused ? admission.error : undefined} />;
  }
  return (
    <>
      <Header views={[...VIEWS.keys()]} />
      <main key={place.text("space")}>
        <Loaded answer={admission}>
          {() =>
            View ? (
              <View />
            ) : (
              <Empty title="There is no such page">
                <a href={href({}, "graph")}>Go to the graph</a>
              </Empty>
            )
          }
        </Loaded>
      </main>
    </>
  );
}

addEventListener("keydown", focusSearch);
render(<App />, document.body);
