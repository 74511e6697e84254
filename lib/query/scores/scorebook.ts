import { distinct } from "@/lib/base/collections";
import { notFound } from "@/lib/base/errors";
import { inKeyProjectSql } from "@/lib/platform/access/scope";
import { db } from "@/lib/platform/db/client";
import { float, rows, type Sql, type SqlClient, sql, TRUE } from "@/lib/platform/db/sql";
import type { Composite, Formula } from "./composite";
import {
  type Expression,
  evaluate,
  type Leaf,
  nodesIn,
  pick,
  type Rollup,
  toSql,
  when,
} from "./expression";
import { Formulas, ONE } from "./formula";
import { KEY_JSON, type Key } from "./keys";
import { aspectSql, keySql, metricSql, readKey, readMetric, type Scorable } from "./leaves";
import { lift, SHOWS } from "./levels";
import type { RunScore, ScoreName } from "./replies";
import { RollupColumn } from "./rollups";
import { roundScore } from "./value";

const keysIn = (expression: Expression) =>
  distinct(nodesIn([expression]).flatMap((node) => ("key" in node ? node.key : [])));

/**
 * A project's keys and composites at one moment. A request reads it once, so that it never
 * mixes old and new weights.
 */
export class Scorebook {
  readonly keys: ReadonlyMap<string, Key>;
  readonly composites: ReadonlyMap<string, Composite>;
  readonly formulas: Formulas;
  /** Everything that has values: the headline score, then composites, then keys. */
  readonly names: ScoreName[];

  constructor(
    keys: Key[],
    composites: Composite[],
    readonly projectId = composites[0]?.projectId ?? "",
    headline?: string | null,
    leafOf?: (key: string) => Leaf,
  ) {
    this.keys = new Map(keys.map((key) => [key.key, key]));
    this.composites = new Map(composites.map((composite) => [composite.name, composite]));
    this.formulas = new Formulas(this.composites, leafOf);
    const names: ScoreName[] = [
      ...composites.map(({ id, name, level, passMark }) => ({
        key: name,
        composite: true,
        id,
        passMark,
        ...(level === "thread" && { isOfThreads: true }),
      })),
      ...keys
        .filter(({ key, hasValues }) => hasValues && !this.composites.has(key))
        .map(({ key }) => ({ key, composite: false })),
    ];
    const isHeadline = ({ key, id = key }: ScoreName) => Number(id === headline);
    this.names = names.sort((a, b) => isHeadline(b) - isHeadline(a));
  }

  /** The same scores as their evaluators gave them, since reviewing only some runs would shift a mean. */
  unreviewed(): Scorebook {
    return this.reviewed([]);
  }

  /** The same scores from people's labels alone: for the keys given, or else for each that has any. */
  reviewed(labelled?: string[]): Scorebook {
    const [keys, composites] = [[...this.keys.values()], [...this.composites.values()]];
    return new Scorebook(keys, composites, this.projectId, null, (key) => {
      const { hasOwn, isReviewed } = this.keys.get(key) ?? {};
      if (labelled?.includes(key) ?? isReviewed) return { kind: "aspect", key, aspect: "reviewed" };
      return hasOwn && isReviewed ? { kind: "aspect", key, aspect: "own" } : { kind: "key", key };
    });
  }

  /** Whether people have had their say on a key that something else writes. */
  isChecked(key: string): boolean {
    const known = this.keys.get(key);
    return !!known?.hasOwn && known.isReviewed;
  }

  expressionOf(key: string): Expression {
    return this.formulas.expressionOf({ key });
  }

  /** The feedback keys that a score rests on, however nested. */
  keysUnder(key: string): string[] {
    return keysIn(this.expressionOf(key));
  }

  /** Whether any composite is of a trace or a thread. */
  get spansRuns(): boolean {
    return [...this.composites.values()].some(({ level }) => level !== "run");
  }

  /** What `evaluate` needs loaded, beside a run's own row. */
  get rollups(): Rollup[] {
    const scores = [...this.composites.keys()].map((key) => this.expressionOf(key));
    return nodesIn(scores).filter((node) => node.kind === "rollup");
  }

  evaluate(expression: Expression, run: Scorable): number | null {
    return evaluate(expression, (leaf) => {
      if (leaf.kind === "rollup") return run.rollups?.get(leaf) ?? null;
      if (leaf.kind === "metric") return readMetric(leaf.metric, run);
      if (leaf.kind === "aspect") throw new Error("A row has only its present scores.");
      return readKey(this.#slot(leaf.key), leaf.inTrace, run);
    });
  }

  value(key: string, run: Scorable): number | null {
    const exact = this.evaluate(this.expressionOf(key), run);
    return exact !== null && this.composites.has(key) ? roundScore(exact) : exact;
  }

  values(run: Scorable): RunScore[] {
    return this.names.flatMap((name) => {
      const value = this.value(name.key, run);
      if (value === null) return [];
      const gated = name.composite && this.evaluate(this.#gatesHold(name.key), run) === 0;
      return { ...name, value, ...(gated && { gated }) };
    });
  }

  columnOf(rollup: Rollup): RollupColumn {
    return new RollupColumn(this.projectId, rollup, this.toSql(rollup.of));
  }

  /** An expression's value for the run `r`. In the record, it must go through `withRollupsAmong`. */
  toSql(expression: Expression): Sql {
    return toSql(expression, (leaf) => {
      if (leaf.kind === "rollup") return sql`${this.columnOf(leaf)}`;
      if (leaf.kind === "metric") return metricSql(leaf.metric);
      if (leaf.kind === "aspect") return aspectSql(this.#slot(leaf.key), leaf.aspect);
      return keySql(this.#slot(leaf.key), leaf.inTrace);
    });
  }

  /** The score of the run `r`. */
  sql(key: string): Sql {
    const exact = this.toSql(this.expressionOf(key));
    // Three times quicker than rounding through `numeric`.
    return this.composites.has(key)
      ? sql`(round(${exact} * ${float(1e9)}) / ${float(1e9)})`
      : exact;
  }

  /** A turn's score: that of its head `r`, or for a key that the head lacks, its children's mean. */
  turnSql(key: string): Sql {
    if (this.composites.has(key)) return this.sql(key);
    return sql`coalesce(${this.sql(key)}, ${this.toSql({ kind: "key", key, inTrace: "mean" })})`;
  }

  /** Whether the run `r` passes, or null without a score. `score` may name a column that holds it. */
  passesSql(key: string, mark: number, score = this.sql(key)): Sql {
    // A run that fails a gate scores at most 0.
    if (mark > 0 || !this.composites.has(key)) return sql`(${score} >= ${float(mark)})`;
    return sql`(CASE WHEN ${score} IS NOT NULL
      THEN ${score} >= ${float(mark)} AND ${this.toSql(this.#gatesHold(key))} = 1 END)`;
  }

  /** Has a value where the run, or its trace or thread, has any feedback that a formula rests on. */
  someFeedback(formula: Formula): Expression {
    const keys = keysIn(this.formulas.stepsOf(formula).score);
    const level = formula.level ?? "run";
    const found = keys.map((key) => lift({ kind: "key", key }, "run", level, "mean"));
    return when(SHOWS[level], pick("coalesce", found));
  }

  /** Whether the run `r` has this score, or any of the feedback that it rests on. */
  hasSome(key: string): Sql {
    const composite = this.composites.get(key);
    const some = [...(composite ? [this.someFeedback(composite)] : []), this.expressionOf(key)];
    return sql`${this.toSql(pick("coalesce", some))} IS NOT NULL`;
  }

  /** The same, but every finished trace or thread could have a score of its level. */
  couldHave(key: string): Sql {
    const level = this.formulas.levelOf(key);
    if (level === "run") return this.hasSome(key);
    return sql`(${this.toSql(when(SHOWS[level], ONE))} IS NOT NULL AND (r.status <> 'pending' OR ${this.sql(key)} IS NOT NULL))`;
  }

  /** A quick test that every run `r` with any of these scores, or any key's, passes. */
  mayHave(keys: string[]): Sql {
    const nodes = nodesIn(keys.map((key) => this.expressionOf(key)));
    const isLinear = nodes.every(({ kind }) => kind === "key" || kind === "sum");
    if (isLinear) return sql`r.scores IS NOT NULL`;
    return keys.every((key) => this.formulas.levelOf(key) !== "run")
      ? sql`(r.is_head OR r.scores IS NOT NULL)`
      : TRUE;
  }

  /** Whether failed traces get this score for having failed, and so must be weighed apart. */
  scoresFailures(key: string): boolean {
    const { level, errorScore, parts = [] } = this.composites.get(key) ?? {};
    const isInherited = () => parts.some((it) => it.key && this.scoresFailures(it.key));
    return level === "trace" && (errorScore != null || isInherited());
  }

  #gatesHold(key: string): Expression {
    const composite = this.composites.get(key);
    return composite ? this.formulas.stepsOf(composite).gatesHold : ONE;
  }

  /** Slots start at 1, so a key without one reads as missing. */
  #slot(key: string): number {
    return this.keys.get(key)?.slot ?? 0;
  }
}

const COMPOSITE_JSON = sql`json_build_object(
  'id', c.id, 'projectId', p.id, 'name', c.name, 'aggregation', c.aggregation,
  'parts', c.parts, 'level', c.level, 'passMark', c.pass_mark, 'errorScore', c.error_score,
  'version', c.version,
  'createdAt', c.created_at, 'modifiedAt', c.modified_at)`;

/** The scorebooks of the caller's live projects that match a condition on `p`, by project id. */
export async function loadScorebooks(where: Sql, client: SqlClient = db()) {
  const projects = await rows<{
    id: string;
    headline: string | null;
    keys: Key[] | null;
    composites: Composite[] | null;
  }>(
    client,
    sql`SELECT p.id, coalesce(p.headline, (SELECT headline FROM projects WHERE id = p.scored_by)) AS headline,
          (SELECT json_agg(${KEY_JSON} ORDER BY k.key)
           FROM score_keys k WHERE k.project_id = p.id AND k.erasing_from IS NULL) AS keys,
          (SELECT json_agg(${COMPOSITE_JSON} ORDER BY c.created_at, c.id)
           FROM composites c WHERE c.project_id = coalesce(p.scored_by, p.id) AND c.deleted_at IS NULL) AS composites
        FROM projects p WHERE p.deleted_at IS NULL AND ${inKeyProjectSql(sql`p.id`)} AND ${where}`,
  );
  return new Map(
    projects.map(({ id, headline, keys, composites }) => [
      id,
      new Scorebook(keys ?? [], composites ?? [], id, headline),
    ]),
  );
}

export async function loadScorebook(projectId: string, client?: SqlClient): Promise<Scorebook> {
  const [book] = (await loadScorebooks(sql`p.id = ${projectId}::uuid`, client)).values();
  if (!book) throw notFound(`Project ${projectId}`);
  return book;
}
