// Bundles the console into the Python package, where it is committed so that installing needs no
// Node. With --check it only says whether our own part there is up to date.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

process.chdir(import.meta.dirname);

const STATIC = "../src/ripplegraph/server/static";
const shared = {
  absWorkingDir: process.cwd(),
  bundle: true,
  format: "esm",
  minify: true,
  outdir: STATIC,
  write: false,
};

// Libraries go in files of their own, which change only when they are upgraded.
const librariesFrom = (file) => ({
  name: "libraries",
  setup: (builder) =>
    builder.onResolve({ filter: /^[^.]/ }, ({ kind }) =>
      kind === "entry-point" ? undefined : { path: `./${file}.js`, external: true },
    ),
});
const own = (entryPoints, libraries) =>
  build({ ...shared, entryPoints, plugins: [librariesFrom(libraries)] });

const ours = [
  await own({ app: "src/main.tsx" }, "vendor"),
  await own({ layout: "src/graph/layout.ts" }, "vendor-layout"),
  await build({ ...shared, entryPoints: { style: "src/styles/index.css" } }),
].flatMap((result) => result.outputFiles);

if (process.argv.includes("--check")) {
  const stale = ours.filter((file) => readFileSync(file.path, "utf8") !== file.text);
  if (stale.length) throw new Error(`${stale[0].path} is out of date. Run \`make console\`.`);
} else {
  const entryPoints = ["src/vendor.ts", "src/vendor-layout.ts"];
  const libraries = await build({ ...shared, entryPoints, metafile: true });
  for (const file of [...ours, ...libraries.outputFiles]) writeFileSync(file.path, file.text);
  const paths = Object.keys(libraries.metafile.inputs);
  const names = new Set(paths.flatMap((path) => path.match(/(?<=node_modules\/)[^/]+/) ?? []));
  writeFileSync(`${STATIC}/LICENSES.txt`, [...names].sort().map(licenceOf).join("\n\n"));
}

function licenceOf(name) {
  const folder = `node_modules/${name}`;
  const { version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
}
