/** The ways to search, and the options of each, under the names that the operations take. */
import type { FieldProps } from "../parts/forms";
import { listOf } from "../words";

interface Option extends Omit<FieldProps, "name"> {
  read?: (text: string) => unknown;
  isFlag?: boolean;
}

const share = { type: "number", min: 0, max: 1, step: 0.05 } as const;

export const OPTIONS = {
  seed_entity_ids: { label: "Start from", placeholder: "Names, with commas", read: listOf },
  entity_type: { label: "Type" },
  property_filters: { label: "Properties", placeholder: '{"age": {"$gt": 30}}' },
  relation_types: { label: "Relations", placeholder: "Any", read: listOf },
  pattern: { label: "Pattern", placeholder: "works_for, ^located_in", read: listOf },
  direction: { label: "Direction", options: ["", "out", "in", "both"] },
  max_depth: { label: "Depth", placeholder: "2", type: "number", min: 1, max: 5 },
  vector_threshold: { label: "Least similarity", placeholder: "0", ...share },
  vector_weight: { label: "Weight of meaning", placeholder: "0.6", ...share },
  graph_weight: { label: "Weight of closeness", placeholder: "0.4", ...share },
  rerank_strategy: {
    label: "Rerank by",
    options: ["", "text", "semantic", "structural", "hybrid", "cross_encoder"],
  },
  max_results: { label: "Results", placeholder: "10", type: "number", min: 1, max: 100 },
  include_seeds: { label: "Include the starts", isFlag: true },
  tags: { label: "Tags", placeholder: "Any", read: listOf },
  thread: { label: "Thread" },
  after: { label: "From", placeholder: "2024-03" },
  before: { label: "Before" },
  top_k: { label: "Results", placeholder: "10", type: "number", min: 1, max: 200 },
  rerank: { label: "Rerank (slower)", isFlag: true },
  as_of: { label: "As of", placeholder: "now" },
} satisfies Record<string, Option>;

type Name = keyof typeof OPTIONS;
export const optionNamed = (name: Name): Option => OPTIONS[name];

const ANY: Name[] = ["entity_type", "property_filters", "rerank_strategy", "max_results"];
const WALK: Name[] = ["relation_types", "direction", "as_of", ...ANY, "include_seeds"];

interface Mode {
  about: string;
  needs: "query" | "seed_entity_ids" | "nothing";
  options: Name[];
}

export const MODES = new Map<string, Mode>(
  Object.entries({
    recall: {
      about: "Memories and facts, from plain words.",
      needs: "query",
      options: ["tags", "thread", "after", "before", "as_of", "top_k", "rerank"],
    },
    vector: {
      about: "Entities nearest in meaning.",
      needs: "query",
      options: ["vector_threshold", ...ANY],
    },
    hybrid: {
      about: "Entities near in meaning, and near the best of those.",
      needs: "query",
      options: ["seed_entity_ids", "vector_weight", "graph_weight", "max_depth", ...WALK],
    },
    graph: {
      about: "What surrounds some entities.",
      needs: "seed_entity_ids",
      options: ["max_depth", ...WALK],
    },
    pagerank: {
      about: "What matters most, seen from some entities.",
      needs: "seed_entity_ids",
      options: WALK,
    },
    multihop: {
      about: "Everything within a few steps.",
      needs: "seed_entity_ids",
      options: ["max_depth", ...WALK],
    },
    traverse: {
      about: "The ends of paths along given relations.",
      needs: "seed_entity_ids",
      options: ["pattern", "max_depth", ...WALK],
    },
    filtered: { about: "Entities by type and properties.", needs: "nothing", options: ANY },
  }),
);

/** Throws if the properties are not JSON. */
export function argumentsOf(mode: Mode, text: (name: string) => string | undefined) {
  const given: Record<string, unknown> = { query: text("query") };
  for (const name of mode.needs === "seed_entity_ids"
    ? [mode.needs, ...mode.options]
    : mode.options) {
    const value = text(name);
    if (value) given[name] = optionNamed(name).read?.(value) ?? value;
  }
  if (given.rerank_strategy) given.enable_reranking = true;
  if (given.property_filters) given.property_filters = JSON.parse(given.property_filters as string);
  return given;
}
