CREATE TABLE model_connections (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  provider text NOT NULL,
  base_url text NOT NULL,
  sealed_key text,
  created_at timestamptz(3) NOT NULL DEFAULT now()
);

CREATE TABLE evaluators (
  id uuid PRIMARY KEY,
  project_id uuid NOT NULL REFERENCES projects ON DELETE CASCADE,
  name text NOT NULL,
  scope text NOT NULL,
  filter text NOT NULL,
  sampling_rate float8 NOT NULL,
  paused boolean NOT NULL,
  method jsonb NOT NULL,
  version integer NOT NULL,
  keys text[],
  resting_until timestamptz(3),
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  modified_at timestamptz(3) NOT NULL DEFAULT now(),
  deleted_at timestamptz(3)
);

CREATE TABLE evaluations (
  run_id uuid NOT NULL,
  evaluator_id uuid NOT NULL,
  lease uuid,
  state_at timestamptz NOT NULL DEFAULT now(),
  finished_at timestamptz,
  duration float8,
  attempts integer NOT NULL DEFAULT 0,
  version integer,
  input_tokens integer,
  output_tokens integer,
  is_backfill boolean NOT NULL DEFAULT false,
  state text NOT NULL,
  outcome text,
  scores text,
  reason text,
  notes text,
  PRIMARY KEY (run_id, evaluator_id)
);
-- Both the queue and the log.
CREATE INDEX evaluations_by_state ON evaluations (evaluator_id, state, state_at, run_id);

CREATE TABLE backfills (
  evaluator_id uuid PRIMARY KEY REFERENCES evaluators ON DELETE CASCADE,
  state text NOT NULL,
  from_time text,
  to_time text,
  rescore boolean NOT NULL,
  total integer NOT NULL,
  queued integer NOT NULL,
  place text[],
  scanned boolean NOT NULL,
  step integer NOT NULL DEFAULT 0,
  started_at timestamptz NOT NULL
);

CREATE TABLE judge_days (
  evaluator_id uuid NOT NULL REFERENCES evaluators ON DELETE CASCADE,
  day date NOT NULL,
  calls integer NOT NULL,
  input_tokens float8 NOT NULL DEFAULT 0,
  output_tokens float8 NOT NULL DEFAULT 0,
  PRIMARY KEY (evaluator_id, day)
);
