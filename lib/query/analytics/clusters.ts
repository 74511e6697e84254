// The SQL behind lib/base/statistics/moments.ts, in the copy.
import { empty, join, raw, type Sql, sql, TRUE } from "@/lib/platform/db/sql";
import { catchUp, copyRows } from "@/lib/query/copy/read";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import type { Scope } from "@/lib/query/selection/schema";

/** The narrowest scope that holds every run with this score, `among` some. */
export async function scopeOfScore(key: string, book: Scorebook, among = TRUE): Promise<Scope> {
  if (book.formulas.levelOf(key) !== "run") return "traces";
  await catchUp();
  const scored = await copyRows(
    sql`SELECT 1 FROM children r WHERE r.project_id = ${book.projectId}::uuid
          AND ${book.mayHave([key])} AND ${among} AND ${book.sql(key)} IS NOT NULL LIMIT 1`,
  );
  return scored.length > 0 ? "runs" : "traces";
}

/** The scope for a verdict. Children scored from metrics or assumed values alone would drown the traces' real scores. */
export function scopeOfVerdict(key: string, book: Scorebook): Promise<Scope> {
  const composite = book.composites.get(key);
  const hasFeedback = composite && sql`${book.toSql(book.someFeedback(composite))} IS NOT NULL`;
  return scopeOfScore(key, book, hasFeedback);
}

/** A column of the head of the run `r`. */
export function ofHead(column: "thread_id" | "example_id", scope: Scope): Sql {
  if (scope === "traces") return raw(`r.${column}`);
  return sql`(SELECT any_value(h.${raw(column)}) FROM main.heads h
    WHERE h.trace_id = r.trace_id AND h.project_id = r.project_id)`;
}

/** What the scored runs of one thread, or else of one trace, share. Null for a run that stands alone. */
export function clusterSql(key: string, book: Scorebook, scope: Scope): Sql {
  if (book.formulas.levelOf(key) === "thread") return sql`NULL::ubigint`;
  const alone = scope === "runs" ? sql`hash(r.trace_id)` : sql`NULL`;
  return sql`coalesce(nullif(hash(${ofHead("thread_id", scope)}), hash(NULL)), ${alone})`;
}

/** One group's `Sums` and range as columns, over rows that have a `value`, an `outcome` and a `cluster`. */
export class GroupColumns {
  readonly sums: Sql[];
  /** Each column, what one row gives it, and what makes one value of a cluster's. */
  readonly columns: [name: Sql, ofRow: Sql, aggregate: string][];

  /** `member` tells the group's rows, and `weight` how much each counts. */
  constructor(
    readonly name: string,
    scoresFailures: boolean,
    member = sql`true`,
    weight?: Sql,
  ) {
    const where = (test: Sql, amount: Sql) =>
      sql`CASE WHEN ${member} AND ${test} THEN ${amount} ${weight ? sql`* ${weight}` : empty} ELSE 0 END`;
    const scored = (test: Sql) =>
      [sql`value`, sql`1::double`].map((amount) =>
        where(sql`value IS NOT NULL AND ${test}`, amount),
      );
    const amounts = scoresFailures
      ? [
          ...scored(sql`outcome <> 'error'`),
          ...scored(sql`outcome = 'error'`),
          where(sql`outcome = 'success'`, sql`1::double`),
        ]
      : scored(sql`true`);
    this.sums = amounts.map((_, index) => raw(name + index));
    const own = sql`CASE WHEN ${member} THEN value END`;
    this.columns = [
      ...amounts.map((amount, index): [Sql, Sql, string] => [raw(name + index), amount, "sum"]),
      [raw(`${name}_min`), own, "min"],
      [raw(`${name}_max`), own, "max"],
    ];
  }

  /** Aggregates clusters as `Moments`. */
  moments(withWhole?: Sql[]): Sql {
    const range = ["min", "max"].map((end) => raw(`coalesce(${end}(${this.name}_${end}), 0)`));
    return sql`{sums: [${join(this.sums.map(total))}], products: ${productsSql(this.sums)},
      range: [${join(range)}] ${withWhole ? sql`, "withWhole": ${productsSql(withWhole, this.sums)}` : empty}}`;
  }
}

const total = (value: Sql) => sql`coalesce(sum(${value}), 0)`;

/** Aggregates clusters as `Products`. A group's own are symmetric, and are written so as to be worked out once. */
export function productsSql(left: Sql[], right = left): Sql {
  const rows = left.map((a, i) => {
    const cells = right.map((b, j) =>
      total(left === right && j < i ? sql`${b} * ${a}` : sql`${a} * ${b}`),
    );
    return sql`[${join(cells)}]`;
  });
  return sql`[${join(rows)}]`;
}

/** The groups' columns for each cluster of some rows, and for each value of `by`. Lone runs need no grouping. */
export function clustersSql(rows: Sql, groups: GroupColumns[], by?: Sql): Sql {
  const columns = groups.flatMap((group) => group.columns);
  const keys = by ? sql`cluster, ${by}` : sql`cluster`;
  const alone = columns.map(([name, ofRow]) => sql`${ofRow} AS ${name}`);
  const together = columns.map(([, ofRow, aggregate]) => sql`${raw(aggregate)}(${ofRow})`);
  return sql`(SELECT ${keys}, ${join(alone)} FROM ${rows} WHERE cluster IS NULL UNION ALL
    SELECT ${keys}, ${join(together)} FROM ${rows} WHERE cluster IS NOT NULL GROUP BY ${keys})`;
}
