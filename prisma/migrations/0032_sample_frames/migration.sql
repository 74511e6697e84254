ALTER TABLE feedback ADD COLUMN reviewer_id uuid;

CREATE TABLE sample_frames (
  queue_id uuid PRIMARY KEY REFERENCES review_queues ON DELETE CASCADE,
  run_ids uuid[] NOT NULL
);
