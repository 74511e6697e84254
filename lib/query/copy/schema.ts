import { createHash } from "node:crypto";

/** The columns of `runs` that are copied, with their types in DuckDB. */
export const COLUMNS = {
  id: "UUID",
  project_id: "UUID",
  trace_id: "UUID",
  parent_id: "UUID",
  example_id: "UUID",
  start_time: "TIMESTAMPTZ",
  end_time: "TIMESTAMPTZ",
  received_at: "TIMESTAMPTZ",
  latency: "DOUBLE",
  input_tokens: "DOUBLE",
  output_tokens: "DOUBLE",
  total_tokens: "DOUBLE",
  prompt_cost: "DOUBLE",
  completion_cost: "DOUBLE",
  total_cost: "DOUBLE",
  added_cost: "DOUBLE",
  question_run_id: "UUID",
  answer_run_id: "UUID",
  is_head: "BOOLEAN",
  adds_tokens: "BOOLEAN",
  has_inputs: "BOOLEAN",
  has_outputs: "BOOLEAN",
  status: "VARCHAR",
  run_type: "VARCHAR",
  name: "VARCHAR",
  model: "VARCHAR",
  thread_id: "VARCHAR",
  scores: "DOUBLE[]",
  own_scores: "DOUBLE[]",
  reviewed_scores: "DOUBLE[]",
  trace_mean: "DOUBLE[]",
  trace_min: "DOUBLE[]",
  trace_max: "DOUBLE[]",
  trace_sum: "DOUBLE[]",
  trace_last: "DOUBLE[]",
  unscored_keys: "VARCHAR[]",
  labels: "VARCHAR[]",
  sources: "VARCHAR[]",
  own_tokens: "DOUBLE[]",
  tags: "VARCHAR[]",
  models: "VARCHAR[]",
  /** A head's own and what it borrows, together. */
  metadata: "MAP(VARCHAR, VARCHAR)",
  borrowed_keys: "VARCHAR[]",
};

const DEFINITION = Object.entries(COLUMNS).map(([name, type]) => `${name} ${type}`);

export const SCHEMA = `
  -- Most questions are about traces, and so need not pass over the other runs.
  CREATE TABLE heads (${DEFINITION});
  CREATE TABLE children (${DEFINITION});
  CREATE VIEW runs AS FROM heads UNION ALL FROM children;

  -- Each run's text waits to be indexed, or is in a block of the search index.
  CREATE SEQUENCE turns;
  CREATE SEQUENCE block_numbers;
  CREATE TABLE unindexed (project_id UUID, run_id UUID, turn BIGINT DEFAULT nextval('turns'),
    since TIMESTAMPTZ DEFAULT now());
  CREATE TABLE indexed (block INTEGER, run_id UUID);
  CREATE TABLE blocks (block INTEGER, project_id UUID, size INTEGER);

  -- Halves go to even, as in PostgreSQL, so that one expression gives the same score in both.
  CREATE MACRO round(x) AS round_even(x, 0);

  CREATE TABLE state (version VARCHAR, position VARCHAR, deleted_at TIMESTAMPTZ);`;

/** A copy of another version is thrown away. Raise the number when the search index changes. */
export const VERSION = createHash("sha256").update(`1 ${SCHEMA}`).digest("hex");
