CREATE TABLE run_sums (
  project_id uuid NOT NULL,
  start_time timestamptz NOT NULL,
  place integer NOT NULL,
  runs integer NOT NULL,
  errors integer NOT NULL,
  is_head boolean NOT NULL,
  scores float8[],
  lowest float8[],
  highest float8[],
  PRIMARY KEY (project_id, start_time, place)
);

CREATE TABLE stale_sums (
  project_id uuid NOT NULL,
  start_time timestamptz NOT NULL,
  marked_at timestamptz(3) NOT NULL DEFAULT now(),
  id bigserial PRIMARY KEY
);

INSERT INTO stale_sums (project_id, start_time)
SELECT DISTINCT project_id, date_bin('15 minutes', start_time, timestamptz 'epoch')
FROM runs WHERE project_id IS NOT NULL;
