import { type Arguments, call, Failure, useAnswer } from "../api";
import { Check, Field, submitted } from "../parts/forms";
import { Empty, Loaded } from "../parts/states";
import { go, href, usePlace } from "../place";
import { argumentsOf, MODES, optionNamed } from "./options";
import { FoundEntities, Recollection } from "./results";

async function isOneName(text: string) {
  const { nodes } = await call("complete_name", { start: text, limit: 1 });
  return nodes.some(({ id, name }) => id === text || name.toLowerCase() === text.toLowerCase());
}

export function SearchView() {
  const place = usePlace();
  const name = MODES.has(place.text("mode") ?? "") ? (place.text("mode") as string) : "recall";
  const mode = MODES.get(name) as NonNullable<ReturnType<typeof MODES.get>>;
  const main = mode.needs === "nothing" ? undefined : mode.needs;
  const isAsked = main ? place.flag(main) : mode.options.some((each) => place.flag(each));

  async function search() {
    let given: Record<string, unknown>;
    try {
      given = argumentsOf(mode, place.text);
    } catch {
      throw new Failure('Write the properties as JSON, such as {"age": {"$gt": 30}}.', 422);
    }
    const starts = place.text("seed_entity_ids");
    if (given.seed_entity_ids && starts?.includes(",") && (await isOneName(starts)))
      given.seed_entity_ids = [starts];
    if (name === "recall")
      return <Recollection found={await call(name, given as Arguments<"recall">)} />;
    return (
      <FoundEntities
        found={await call("graph_search", { ...given, mode: name } as Arguments<"graph_search">)}
      />
    );
  }
  const answer = useAnswer(isAsked ? `${place.query}` : null, search);
  const kept = { query: place.text("query"), seed_entity_ids: place.text("seed_entity_ids") };

  return (
    <div class="page stack">
      <nav class="tabs" aria-label="Ways to search">
        {[...MODES.keys()].map((each) => (
          <a key={each} href={href({ mode: each, ...kept }, "search")} aria-current={each === name}>
            {each}
          </a>
        ))}
      </nav>
      <form
        key={name}
        class="stack"
        onSubmit={submitted((values) => go({ mode: name, ...values }, "search"))}
      >
        {main && (
          <div class="row">
            <input
              key={place.text(main)}
              class="large"
              type="search"
              name={main}
              aria-label={main === "query" ? "Query" : "Start from"}
              placeholder={
                main === "query" ? "Ask in plain words" : "Start from these names, with commas"
              }
              defaultValue={place.text(main)}
              required
            />
            <button type="submit" class="primary large">
              Search
            </button>
          </div>
        )}
        <details open={!main || mode.options.some((each) => place.flag(each))}>
          <summary>Options</summary>
          <div class="fields">
            {main !== "query" && (
              <Field label="Words to rerank by" name="query" value={place.text("query")} />
            )}
            {mode.options.map((each) => {
              const { isFlag, read: _, ...field } = optionNamed(each);
              return isFlag ? (
                <Check key={each} label={field.label} name={each} checked={place.flag(each)} />
              ) : (
                <Field key={each} {...field} name={each} value={place.text(each)} />
              );
            })}
          </div>
        </details>
        {!main && (
          <button type="submit" class="primary">
            Search
          </button>
        )}
      </form>
      {isAsked ? (
        <Loaded answer={answer}>{(results) => results}</Loaded>
      ) : (
        <Empty title={mode.about}>
          {main === "query"
            ? "Type a question, or a few words."
            : main
              ? "Name one entity or several."
              : "Give a type, or properties."}
        </Empty>
      )}
    </div>
  );
}
