CREATE TABLE dashboards (
  id uuid PRIMARY KEY,
  name text NOT NULL,
  modified_at timestamptz(3) NOT NULL DEFAULT now()
);

-- A chart names its project in its definition, and outlives it to say that it is gone.
CREATE TABLE charts (
  id uuid PRIMARY KEY,
  dashboard_id uuid NOT NULL REFERENCES dashboards ON DELETE CASCADE,
  position integer NOT NULL,
  definition jsonb NOT NULL,
  pins jsonb NOT NULL
);
CREATE INDEX charts_dashboard_id_idx ON charts (dashboard_id);

CREATE TABLE saved_views (
  id uuid PRIMARY KEY,
  project_id uuid NOT NULL REFERENCES projects ON DELETE CASCADE,
  name text NOT NULL,
  definition jsonb NOT NULL,
  pins jsonb NOT NULL,
  UNIQUE (project_id, name)
);
