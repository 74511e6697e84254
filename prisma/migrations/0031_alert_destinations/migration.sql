CREATE TABLE alert_destinations (
  id uuid PRIMARY KEY,
  name text NOT NULL UNIQUE,
  channel text NOT NULL,
  host text NOT NULL,
  sealed_url text NOT NULL,
  sealed_secret text,
  project_ids uuid[] NOT NULL
);

-- Sealed addresses cannot be compared, so each alert gets a destination of its own.
INSERT INTO alert_destinations (id, name, channel, host, sealed_url, sealed_secret, project_ids)
SELECT id, initcap(channel) || CASE WHEN place > 1 THEN ' ' || place ELSE '' END,
  channel, host, sealed_url, sealed_secret, ARRAY[project_id]
FROM (SELECT *, row_number() OVER (PARTITION BY channel ORDER BY id) AS place FROM alerts) a;

ALTER TABLE alerts ADD COLUMN destination_id uuid;
UPDATE alerts SET destination_id = id;
ALTER TABLE alerts
  ALTER COLUMN destination_id SET NOT NULL,
  ADD FOREIGN KEY (destination_id) REFERENCES alert_destinations ON DELETE CASCADE,
  DROP COLUMN channel,
  DROP COLUMN host,
  DROP COLUMN sealed_url,
  DROP COLUMN sealed_secret;
