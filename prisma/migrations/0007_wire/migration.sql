CREATE INDEX traces_by_thread ON runs (project_id, thread_id, start_time, id)
  WHERE is_head AND thread_id IS NOT NULL;
CREATE INDEX turns_by_time ON runs (project_id, start_time, id)
  WHERE is_head AND thread_id IS NOT NULL;

CREATE TABLE feedback_configs (
  key text PRIMARY KEY,
  config jsonb NOT NULL,
  lower_is_better boolean NOT NULL DEFAULT false,
  modified_at timestamptz(3) NOT NULL DEFAULT now()
);

CREATE TABLE feedback_tokens (
  run_id uuid NOT NULL,
  id uuid NOT NULL,
  created_at timestamptz(3) NOT NULL DEFAULT now(),
  expires_at timestamptz(3) NOT NULL,
  key text NOT NULL,
  config jsonb,
  PRIMARY KEY (run_id, id)
);
CREATE INDEX feedback_tokens_id_idx ON feedback_tokens (id);
CREATE INDEX feedback_tokens_expires_at_idx ON feedback_tokens (expires_at);

ALTER TABLE feedback ADD COLUMN failed boolean NOT NULL DEFAULT false;
