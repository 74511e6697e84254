import { distinct } from "@/lib/collections";
import { and, or, raw, type Sql, sql } from "@/lib/db/sql";
import { metadataText } from "@/lib/runs/metadata";
import type { Scorebook } from "@/lib/scores/scorebook";
import { matchesText, matchSql } from "./match-sql";
import type { Comparison } from "./tree";

export interface Target {
  book: Scorebook;
  /** The alias of the `runs` row under test. */
  run: string;
}

/**
 * Whether the run has an entry whose key passes any of `keys` (or any entry, without them) and
 * whose value passes `value`, if given.
 */
export type PairTest = (target: Target, keys?: Comparison[], value?: Comparison) => Sql;

export const feedbackPair: PairTest = ({ book, run }, keys, value) => {
  const names = distinct([...book.composites.keys(), ...book.keys.keys()]).filter(
    (name) => keys?.some((key) => matchesText(name, key)) ?? true,
  );
  return or(
    names.map((name) => {
      const score = book.sql(name, run);
      // Saying that the run has scores lets the index that covers them answer.
      const hasScores = sql`${raw(run)}.scores IS NOT NULL`;
      if (value && value.value !== null) return and([hasScores, matchSql(score, "float8", value)]);
      const scored = and([hasScores, sql`${score} IS NOT NULL`]);
      if (value?.operator === "neq") return scored;
      const mayBeLabel = book.keys.get(name)?.hasLabels && !book.composites.has(name);
      const recorded = sql`EXISTS (SELECT FROM feedback f
        WHERE f.run_id = ${raw(run)}.id AND f.key = ${name} AND f.deleted_at IS NULL)`;
      const labelled = mayBeLabel ? [and([sql`${score} IS NULL`, recorded])] : [];
      return or(value ? labelled : [scored, ...labelled]);
    }),
  );
};

// Bounded, because a cast that overflows would fail the whole query.
const NUMBER = String.raw`^-?\d{1,40}(\.\d{1,40})?([eE][-+]?\d{1,2})?$`;

export function matchValue(text: Sql, test: Comparison): Sql {
  const ordersNumbers = typeof test.value === "number" && /^[gl]te?$/.test(test.operator);
  if (!ordersNumbers) return matchSql(sql`${text} COLLATE "C"`, "text", test);
  return matchSql(sql`(CASE WHEN ${text} ~ ${NUMBER} THEN ${text}::float8 END)`, "float8", test);
}

export const metadataPair: PairTest = ({ run }, keys, value) => {
  const metadata = raw(`${run}.metadata`);
  const passes = (text: Sql) => (value ? matchValue(text, value) : sql`${text} IS NOT NULL`);
  if (keys?.every((key) => key.operator !== "like")) {
    const names = keys.flatMap((key) => key.value).map(metadataText);
    return or(names.map((name) => passes(sql`(${metadata} ->> ${name}::text)`)));
  }
  const keyPasses = keys && or(keys.map((key) => matchSql(sql`m.key`, "text", key)));
  return sql`EXISTS (SELECT FROM jsonb_each_text(${metadata}) m
    WHERE ${and([keyPasses, passes(sql`m.value`)])})`;
};
