CREATE TABLE projects (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  description text,
  extra text,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  deleted_at timestamptz(3)
);

CREATE TABLE project_names (
  name text PRIMARY KEY,
  project_id uuid NOT NULL REFERENCES projects ON DELETE CASCADE
);

CREATE TABLE score_keys (
  project_id uuid NOT NULL REFERENCES projects ON DELETE CASCADE,
  key text NOT NULL,
  slot integer NOT NULL,
  has_values boolean NOT NULL DEFAULT false,
  has_labels boolean NOT NULL DEFAULT false,
  PRIMARY KEY (project_id, key),
  UNIQUE (project_id, slot)
);

-- Fixed-width columns come first, which keeps rows small and quick to read.
CREATE TABLE runs (
  id uuid PRIMARY KEY,
  project_id uuid,
  trace_id uuid NOT NULL,
  parent_id uuid,
  start_time timestamptz,
  end_time timestamptz,
  received_at timestamptz(3) NOT NULL DEFAULT now(),
  deleted_at timestamptz(3),
  latency float8,
  input_tokens float8,
  output_tokens float8,
  total_tokens float8,
  is_head boolean NOT NULL DEFAULT false,
  status text,
  run_type text,
  name text,
  thread_id text,
  scores float8[],
  own_tokens float8[],
  tags text[],
  metadata jsonb
);
CREATE INDEX runs_by_trace ON runs (trace_id);
CREATE INDEX runs_by_time ON runs (project_id, start_time, id);
-- Filters and charts over traces, or over runs that have scores, are answered from this index alone.
CREATE INDEX traces_by_time ON runs (project_id, start_time, id)
  INCLUDE (latency, scores, status, is_head) WHERE is_head OR scores IS NOT NULL;
CREATE INDEX runs_deleted ON runs (deleted_at) WHERE deleted_at IS NOT NULL;

CREATE TABLE run_payloads (
  run_id uuid PRIMARY KEY,
  input_preview text,
  output_preview text,
  error_preview text,
  header text NOT NULL,
  inputs text,
  outputs text,
  error text,
  extra text,
  events text,
  serialized text
);

CREATE TABLE attachments (
  run_id uuid NOT NULL,
  name text NOT NULL,
  content_type text NOT NULL,
  size integer NOT NULL,
  data bytea NOT NULL,
  PRIMARY KEY (run_id, name)
);

CREATE TABLE feedback (
  run_id uuid NOT NULL,
  id uuid NOT NULL,
  created_at timestamptz(3) NOT NULL,
  modified_at timestamptz(3),
  deleted_at timestamptz(3),
  score float8,
  corrected_score float8,
  key text NOT NULL,
  source text NOT NULL,
  value text,
  comment text,
  correction text,
  source_metadata text,
  extra text,
  PRIMARY KEY (run_id, id)
);
CREATE INDEX feedback_id_idx ON feedback (id);

CREATE TABLE composites (
  id uuid PRIMARY KEY,
  project_id uuid NOT NULL REFERENCES projects ON DELETE CASCADE,
  name text NOT NULL,
  aggregation text NOT NULL,
  parts jsonb NOT NULL,
  version integer NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  modified_at timestamptz(3) NOT NULL DEFAULT now(),
  deleted_at timestamptz(3)
);
CREATE UNIQUE INDEX composites_by_name ON composites (project_id, name) WHERE deleted_at IS NULL;

CREATE TABLE composite_versions (
  composite_id uuid NOT NULL REFERENCES composites ON DELETE CASCADE,
  version integer NOT NULL,
  definition jsonb NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  PRIMARY KEY (composite_id, version)
);

CREATE TABLE refusals (
  id uuid PRIMARY KEY,
  project_id uuid,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  subject text NOT NULL,
  reason text NOT NULL
);
CREATE INDEX refusals_created_at_idx ON refusals (created_at);
