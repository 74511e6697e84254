import { readSeries } from "@/lib/charts/series";
import { sum } from "@/lib/collections";
import { db } from "@/lib/db/client";
import { float, join, or, raw, rows, type Sql, sql, uuids } from "@/lib/db/sql";
import { loadScorebook } from "@/lib/scores/scorebook";
import { scoredSql } from "@/lib/scores/scored-sql";
import { groupHas } from "@/lib/scores/stats";
import { binEdges } from "@/lib/statistics/histogram";
import { aggregate, countRuns, type Period } from "@/lib/sums/groups";
import { scanInSlices } from "@/lib/sums/slices";
import { type Scorer, withDraft, withEqualWeights } from "./draft-book";
import type { Mover, Preview, PreviewQuery } from "./schema";

const QUICK_RUNS = 10_000;
const MOVERS = 5;

type Side = "before" | "after";
type Sides<T> = Record<Side, T>;

/** Runs that share their bins and verdicts. Each is null where they lack the score or the mark. */
interface Cell {
  bin: Sides<number | null>;
  passes: Sides<boolean | null>;
  runs: number;
  outside: number[];
}

type Move = Pick<Mover, "id" | Side>;

/** Aggregates of `g` for limits that no run's score can pass, from its parts' extremes. */
function limitsSql({ book, key }: Scorer): Sql[] {
  const { coefficients, constant } = book.formOf(key);
  return [true, false].map((lower) => {
    const terms = [...coefficients].map(([part, coefficient]) => {
      const slot = book.keys.get(part)?.slot ?? 0;
      const end = coefficient > 0 === lower ? `min(g.lowest[${slot}])` : `max(g.highest[${slot}])`;
      return sql`${raw(end)} * ${float(coefficient)}`;
    });
    return join([...terms, float(constant)], " + ");
  });
}

async function survey(period: Period, { before, after }: Sides<Scorer>) {
  const hasAnyPart = [before, after].flatMap(({ book, key }) =>
    [...book.formOf(key).coefficients.keys()].map((part) => groupHas(book, part)),
  );
  const [runs, ...found] = await aggregate(period, [
    countRuns(or(hasAnyPart)),
    ...limitsSql(before),
    ...limitsSql(after),
  ]);
  const limits = found.filter((limit) => limit !== null);
  const edges = limits.length > 0 ? binEdges(Math.min(...limits), Math.max(...limits)) : [0, 1];
  return { runs: runs ?? 0, edges };
}

const distance = ({ before, after }: Move) => Math.abs(after - before);

async function nameMovers(moves: Move[]): Promise<Mover[]> {
  const largest = moves.toSorted((a, b) => distance(b) - distance(a)).slice(0, MOVERS);
  const runs = await rows<Omit<Mover, Side>>(
    db(),
    sql`SELECT r.id, r.name, p.input_preview AS input
        FROM runs r LEFT JOIN run_payloads p ON p.run_id = r.id
        WHERE r.id = ANY(${uuids(largest.map(({ id }) => id))})`,
  );
  return largest.flatMap((move) =>
    runs.filter(({ id }) => id === move.id).map((run) => ({ ...run, ...move })),
  );
}

/** What an unsaved definition would do to every run of the project. */
export async function readPreview(query: PreviewQuery): Promise<Preview> {
  const { projectId, compositeId, draft, timezone } = query;
  const period = { projectId, scope: "runs" } as const;
  const saved = await loadScorebook(projectId);
  const after = withDraft(saved, query);
  const before = compositeId
    ? { book: saved, key: after.key }
    : withDraft(saved, { projectId, draft: withEqualWeights(draft) });
  const sides = { before, after };
  const passMark = draft.passMark ?? null;
  const marks = {
    before: before.book.composites.get(before.key)?.passMark ?? passMark,
    after: passMark,
  };
  const { runs, edges } = await survey(period, sides);

  const ranged = draft.parts.filter((part) => part.min !== undefined);
  const isOutside = ranged.map(
    ({ key, min = 0, max = 1 }, index) =>
      sql`${after.book.sql(key)} NOT BETWEEN ${float(min)} AND ${float(max)} AS ${raw(`outside${index}`)}`,
  );
  const cuts = sql`${`{${edges.slice(1, -1).join()}}`}::float8[]`;
  const judge = (side: Side) => {
    const mark = marks[side];
    return sql`width_bucket(${raw(side)}, ${cuts}) AS ${raw(`${side}_bin`)},
      ${mark === null ? sql`NULL::boolean` : sql`${raw(side)} >= ${float(mark)}`} AS ${raw(`${side}_passes`)}`;
  };
  const scan = (source: Sql) =>
    rows<{ cells: Cell[] | null; moves: Move[] | null }>(
      db(),
      sql`WITH scored AS MATERIALIZED (
            SELECT ${join([sql`r.id`, sql`${before.book.sql(before.key)} AS before`, sql`${after.book.sql(after.key)} AS after`, ...isOutside])}
            FROM runs r WHERE ${source})
          SELECT
            (SELECT json_agg(json_build_object(
                'bin', json_build_object('before', before_bin, 'after', after_bin),
                'passes', json_build_object('before', before_passes, 'after', after_passes),
                'runs', runs, 'outside', outside))
             FROM (SELECT ${judge("before")}, ${judge("after")}, count(*) AS runs,
                     ARRAY[${raw(ranged.map((_, index) => `count(*) FILTER (WHERE outside${index})`).join())}]::int[] AS outside
                   FROM scored GROUP BY 1, 2, 3, 4) cells) AS cells,
            (SELECT json_agg(moves) FROM (
               SELECT id, before, after FROM scored WHERE before <> after
               ORDER BY abs(after - before) DESC, id DESC LIMIT ${MOVERS}) moves) AS moves`,
    );
  const sample = query.quick && runs > QUICK_RUNS ? QUICK_RUNS : null;
  const slices = await (sample
    ? scan(sql`${scoredSql(period, saved)} ORDER BY r.start_time DESC LIMIT ${sample}`)
    : scanInSlices(period, (slice) => scan(scoredSql(slice, saved))));

  const cells = slices.flatMap((slice) => slice.cells ?? []);
  const count = (test: (cell: Cell) => unknown) => sum(cells.filter(test).map((cell) => cell.runs));
  const sideOf = async (side: Side) => ({
    series: await readSeries({ ...period, key: sides[side].key, timezone }, sides[side].book),
    histogram: edges.slice(1).map((_, place) => count(({ bin }) => bin[side] === place)),
    passed: marks[side] === null ? null : count(({ passes }) => passes[side]),
  });
  const crossed = (to: boolean) =>
    count(({ passes }) => passes.before === !to && passes.after === to);
  return {
    before: await sideOf("before"),
    after: await sideOf("after"),
    edges,
    passMark,
    crossing: passMark === null ? null : { up: crossed(true), down: crossed(false) },
    movers: await nameMovers(slices.flatMap((slice) => slice.moves ?? [])),
    outside: ranged.map(({ key }, index) => ({
      key,
      count: sum(cells.map((cell) => cell.outside[index] ?? 0)),
    })),
    sample,
  };
}
