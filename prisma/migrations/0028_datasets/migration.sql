ALTER TABLE projects
  ADD kind text NOT NULL DEFAULT 'tracing',
  ADD dataset_id uuid,
  ADD dataset_version integer,
  ADD scored_by uuid,
  ADD ended_at timestamptz(3);
CREATE INDEX projects_of_dataset ON projects (dataset_id) WHERE dataset_id IS NOT NULL;
CREATE UNIQUE INDEX dataset_names ON projects (name) WHERE kind = 'dataset' AND deleted_at IS NULL;

ALTER TABLE runs ADD example_id uuid;

CREATE TABLE datasets (
  id uuid PRIMARY KEY REFERENCES projects ON DELETE CASCADE,
  data_type text NOT NULL,
  version integer NOT NULL,
  modified_at timestamptz(3) NOT NULL
);

CREATE TABLE dataset_versions (
  dataset_id uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
  version integer NOT NULL,
  as_of timestamptz(3) NOT NULL,
  tags text[] NOT NULL DEFAULT '{}',
  PRIMARY KEY (dataset_id, version)
);

CREATE TABLE examples (
  dataset_id uuid NOT NULL REFERENCES datasets ON DELETE CASCADE,
  id uuid NOT NULL,
  from_version integer NOT NULL,
  until_version integer,
  place integer NOT NULL,
  created_at timestamptz(3) NOT NULL,
  modified_at timestamptz(3) NOT NULL,
  source_run_id uuid,
  source_trace_id uuid,
  source_project_id uuid,
  splits text[] NOT NULL,
  metadata_entries text[] NOT NULL,
  metadata text,
  inputs text NOT NULL,
  outputs text,
  PRIMARY KEY (id, dataset_id, from_version)
);
CREATE UNIQUE INDEX present_examples ON examples (id) WHERE until_version IS NULL;
CREATE INDEX examples_in_order ON examples (dataset_id, place);
