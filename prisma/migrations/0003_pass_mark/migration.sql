ALTER TABLE composites ADD COLUMN pass_mark float8;
