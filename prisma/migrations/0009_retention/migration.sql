CREATE TABLE retention_periods (
  project_id uuid PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  base_days integer NOT NULL,
  extended_days integer NOT NULL,
  swept_at timestamptz(3)
);

CREATE TABLE evaluated_runs (
  run_id uuid PRIMARY KEY
);
