import { useState } from "preact/hooks";
import { request, useAction } from "../api";
import type { Imported } from "../operations";
import { Field, submitted, type Values } from "../parts/forms";
import { Notes, Problem } from "../parts/states";
import { href } from "../place";
import { counted, spoken } from "../words";

const PROBLEMS_SHOWN = 10;

/** A dropped file is first read without storing it, so that its owner can check how. */
export function Importer() {
  const [files, setFiles] = useState<File[]>([]);
  const [options, setOptions] = useState<Values>({});
  const [result, setResult] = useState<Imported>();
  const [isOver, setOver] = useState(false);
  const action = useAction();

  function send(chosen: File[], given: Values, isDry: boolean) {
    if (!chosen.length) return;
    const form = new FormData();
    for (const file of chosen) form.append("files", file);
    for (const [name, value] of Object.entries({ ...given, dry_run: `${isDry}` }))
      if (value) form.append(name, value);
    setFiles(chosen);
    setOptions(given);
    setResult(undefined);
    action.run(async () => setResult(await (await request("api/v1/import", form)).json()), {
      isWrite: !isDry,
    });
  }
  function drag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") send([...(event.dataTransfer?.files ?? [])], {}, true);
  }

  return (
    <section class="card stack" aria-label="Import">
      <h2>Import</h2>
      <label
        class={isOver ? "drop lit" : "drop"}
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <strong>Drop files here, or choose them</strong>
        <small>CSV, GraphML, RDF, JSON, Markdown, or another memory's dump</small>
        <input
          type="file"
          multiple
          onChange={({ currentTarget }) => {
            send([...(currentTarget.files ?? [])], {}, true);
            currentTarget.value = "";
          }}
        />
      </label>
      {action.isBusy && (
        <p class="loading" role="status">
          Reading {files.map((file) => file.name).join(", ")}…
        </p>
      )}
      <Problem error={action.error} />
      {result && <Report result={result} />}
      {files.length > 0 && !action.isBusy && result?.dry_run !== false && (
        <details open={Boolean(action.error)}>
          <summary>Read it another way</summary>
          <form class="fields" onSubmit={submitted((values) => send(files, values, true))}>
            <Field
              label="Columns"
              name="columns"
              placeholder="source=Who,target=Whom"
              value={options.columns}
            />
            <Field
              label="Date order"
              name="date_order"
              options={["", "day-first", "month-first"]}
              value={options.date_order}
            />
            <Field
              label="Decimal mark"
              name="decimal_mark"
              options={["", "point", "comma"]}
              value={options.decimal_mark}
            />
            <Field label="Encoding" name="encoding" placeholder="utf-8" value={options.encoding} />
            <Field label="Context" name="context" value={options.context} />
            <Field label="Id prefix" name="id_prefix" value={options.id_prefix} />
            <button type="submit">Read again</button>
          </form>
        </details>
      )}
      {result?.dry_run && (
        <button type="button" class="primary" onClick={() => send(files, options, false)}>
          Import
        </button>
      )}
    </section>
  );
}

function Report({ result }: { result: Imported }) {
  return (
    <div class="stack tight" role="status">
      <strong>
        {result.dry_run ? "This would add" : "Added"}{" "}
        {counted(result.entities, "entity", "entities")}, {counted(result.facts, "fact")} and{" "}
        {counted(result.memories, "memory", "memories")}.{" "}
        {!result.dry_run && <a href={href({}, "graph")}>See the graph</a>}
      </strong>
      {result.dry_run &&
        result.files.map(({ file, format, read_as }) => (
          <small key={file}>
            {file} is read as {format}. {read_as.join(" ")}
          </small>
        ))}
      {result.sample?.facts.map((fact) => (
        <span key={fact.id}>
          {fact.source_name} <span class="relation">{spoken(fact.relation)}</span>{" "}
          {fact.target_name}
        </span>
      ))}
      <Notes notes={result.notes} />
      {result.problems_total > 0 && <strong>{counted(result.problems_total, "problem")}</strong>}
      <Notes
        notes={result.problems
          .slice(0, PROBLEMS_SHOWN)
          .map(({ file, line, message }) =>
            [file, line && `line ${line}`, message].filter(Boolean).join(": "),
          )}
      />
    </div>
  );
}
