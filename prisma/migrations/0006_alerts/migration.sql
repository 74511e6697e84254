CREATE TABLE alerts (
  id uuid PRIMARY KEY,
  project_id uuid NOT NULL REFERENCES projects ON DELETE CASCADE,
  name text NOT NULL,
  rule jsonb NOT NULL,
  pins jsonb NOT NULL,
  channel text NOT NULL,
  host text NOT NULL,
  sealed_url text NOT NULL,
  sealed_secret text,
  paused boolean NOT NULL DEFAULT false,
  state text NOT NULL DEFAULT 'new',
  state_since timestamptz(3) NOT NULL DEFAULT now(),
  fired boolean NOT NULL DEFAULT false,
  reading jsonb,
  next_check_at timestamptz(3) NOT NULL,
  revision integer NOT NULL DEFAULT 0
);
CREATE INDEX alerts_project_id_idx ON alerts (project_id);

CREATE TABLE alert_deliveries (
  id uuid PRIMARY KEY,
  place bigserial,
  alert_id uuid NOT NULL REFERENCES alerts ON DELETE CASCADE,
  notice jsonb NOT NULL,
  status text NOT NULL DEFAULT 'pending',
  tries integer NOT NULL DEFAULT 0,
  next_try_at timestamptz(3) NOT NULL,
  answers jsonb NOT NULL DEFAULT '[]'
);
CREATE INDEX alert_deliveries_alert_id_place_idx ON alert_deliveries (alert_id, place);
CREATE INDEX alert_deliveries_pending ON alert_deliveries (alert_id, place) WHERE status = 'pending';
