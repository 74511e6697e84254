ALTER TABLE run_sums ADD COLUMN stamp bigserial;

ALTER TABLE runs ADD COLUMN adds_tokens boolean NOT NULL DEFAULT false;
UPDATE runs r SET adds_tokens = true
WHERE own_tokens IS NOT NULL AND input_tokens + output_tokens + total_tokens > (
  SELECT coalesce(sum(input_tokens + output_tokens + total_tokens), 0) FROM runs child
  WHERE child.trace_id = r.trace_id AND child.parent_id = r.id);

-- Every value in a document, with its dotted path. Paths skip array indexes. Given some `wanted`
-- paths, it goes down only where one of them may lie.
CREATE FUNCTION json_nodes(document json, wanted text[]) RETURNS TABLE (path text, value json)
LANGUAGE sql IMMUTABLE SET search_path = pg_catalog AS $$
  WITH RECURSIVE node(path, value) AS (
    SELECT NULL::text, document
    UNION ALL
    SELECT child.* FROM node, LATERAL (
      SELECT concat_ws('.', node.path, member.key), member.value
      FROM json_each(CASE WHEN json_typeof(node.value) = 'object' THEN node.value END) member
      UNION ALL
      SELECT node.path, item.value
      FROM json_array_elements(CASE WHEN json_typeof(node.value) = 'array' THEN node.value END) item) child
    WHERE wanted IS NULL OR node.path IS NULL
      OR EXISTS (SELECT FROM unnest(wanted) one WHERE starts_with(one, node.path)))
  SELECT * FROM node
$$;
