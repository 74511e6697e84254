import { sum } from "@/lib/base/collections";
import { invalid } from "@/lib/base/errors";
import { fromDate } from "@/lib/base/time/instant";
import { directionOf } from "@/lib/features/compare/direction";
import type { Better } from "@/lib/features/compare/schema";
import { float, sql } from "@/lib/platform/db/sql";
import { scopeOfVerdict } from "@/lib/query/analytics/clusters";
import { figuresOf, OUTCOME } from "@/lib/query/analytics/figures";
import { copyRow } from "@/lib/query/copy/read";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { rounded } from "@/lib/query/scores/value";
import type { Scope } from "@/lib/query/selection/schema";
import { compareWithBaseline } from "./baseline";
import { readCoverage } from "./coverage";
import { pathOf } from "./link";
import { readProgress } from "./progress";
import type { CheckQuery, Report, Test } from "./schema";
import { runsOf, type Selected, select, subjectsOf } from "./subject";
import { countWaiting } from "./waiting";

type Check = CheckQuery & { scope: Scope; better: Better };

const outcomeOf = (value: number | null | undefined, passes: (value: number) => boolean) =>
  value == null ? "unknown" : passes(value) ? "pass" : "fail";

/** Too few scores say nothing either way. */
function shareTest(test: Test["test"], some: number, count: number, limit: number): Test {
  const value = count > 0 ? some / count : null;
  return { test, value, limit, count, outcome: value && value >= limit ? "pass" : "unknown" };
}

async function testLevels(subject: Selected, check: Check): Promise<Test[]> {
  const { key, scope, better, min, max, min_pass_rate, pass_mark } = check;
  const book = subject.book.unreviewed();
  const [score, { mean }] = [book.sql(key), figuresOf(book, key)];
  const mark = pass_mark ?? 0;
  const passes =
    better === "higher" ? book.passesSql(key, mark) : sql`(${score} <= ${float(mark)})`;
  const { count, avg, rate } = await copyRow<
    { count: number } & Record<"avg" | "rate", number | null>
  >(
    sql`SELECT count(score) AS count, ${mean(sql`score`)} AS avg, ${mean(sql`passes`)} AS rate
        FROM (SELECT ${score} AS score, ${passes}::int AS passes, ${OUTCOME} ${runsOf(subject, scope)})`,
  );
  const asked = [
    { test: "min", value: rounded(avg), limit: min },
    { test: "max", value: rounded(avg), limit: max },
    { test: "pass_rate", value: rounded(rate), limit: min_pass_rate },
  ] as const;
  return asked.flatMap(({ test, value, limit }) => {
    if (limit === undefined) return [];
    const outcome = outcomeOf(value, (it) => (test === "max" ? it <= limit : it >= limit));
    return { test, value, limit, count, outcome };
  });
}

/** Fails only if the whole interval lies further on the worse side than is tolerated. */
async function testBaseline(baseline: Selected, own: Selected, check: Check): Promise<Test[]> {
  const { key, scope, better, tolerance = 0, min_coverage } = check;
  const { difference, low, high, pairs, b } = await compareWithBaseline(baseline, own, check);
  const { scored, sampled, examples } = await readCoverage(baseline, key, scope);
  const limit = better === "higher" ? 0 - tolerance : tolerance;
  const outcome =
    better === "higher"
      ? outcomeOf(high, (end) => end >= limit)
      : outcomeOf(low, (end) => end <= limit);
  return [
    { test: "baseline", value: difference, low, high, limit, count: pairs ?? b.count, outcome },
    shareTest("baseline_coverage", scored, sampled, min_coverage),
    // An experiment that stopped early has scores on all that it ran.
    ...(pairs === null ? [] : [shareTest("pairs", pairs, examples, min_coverage)]),
  ];
}

const REASONS: [Test["test"], string][] = [
  ["coverage", "Too few of the sampled traces have this score."],
  ["baseline_coverage", "Too few of the baseline's sampled traces have this score."],
  [
    "pairs",
    "Too few of the baseline's examples have a score in both experiments, on the same version.",
  ],
  ["progress", "The experiment has not ended, and has run on too few of the dataset's examples."],
];

function conclude(
  tests: Test[],
  { book }: Selected,
  key: string,
): Pick<Report, "outcome" | "reason"> {
  const unknown = (reason: string) => ({ outcome: "unknown", reason }) as const;
  const unclear = tests.filter(({ outcome }) => outcome === "unknown");
  const lacking = (name: Test["test"]) => unclear.find(({ test }) => test === name);
  if (lacking("coverage")?.count === 0) return unknown("There is no trace to check.");
  if (!book.composites.has(key) && !book.keys.has(key))
    return unknown("There is no feedback key or composite of this name.");
  if (lacking("baseline_coverage")?.count === 0) return unknown("The baseline has no trace.");
  for (const [name, reason] of REASONS) if (lacking(name)) return unknown(reason);
  if (tests.some(({ outcome }) => outcome === "fail")) return { outcome: "fail", reason: null };
  if (unclear.length > 0)
    return unknown("There are too few scores, or they are all from one thread.");
  return { outcome: "pass", reason: null };
}

/** One look at a check. The caller asks again, with `began`, for as long as traces are waiting. */
export async function runCheck(query: CheckQuery): Promise<Report> {
  const { key, began = fromDate(new Date()) } = query;
  const subjects = await subjectsOf(query, began);
  const [{ project }] = subjects;
  const book = await loadScorebook(project.id);
  const pass_mark = query.pass_mark ?? book.composites.get(key)?.passMark ?? undefined;
  if (query.min_pass_rate !== undefined && pass_mark === undefined)
    throw invalid("pass_mark", "This score has no pass mark, so give one for its pass rate.");
  const better = query.better ?? (await directionOf(key, book));
  const present = subjects.filter((subject) => !!subject);
  const waiting = sum(await Promise.all(present.map((subject) => countWaiting(subject, key))));
  const [own, baseline] = (await Promise.all(present.map(select))) as [Selected, Selected?];
  const scopes = await Promise.all(
    [own, baseline ?? own].map((it) => scopeOfVerdict(key, it.book)),
  );
  const scope = scopes.includes("runs") ? "runs" : "traces";
  const about = {
    ...{ began, waiting, key, better, project: { id: project.id, name: project.name } },
    path: pathOf(subjects, { key, scope, better: query.better }),
  };
  if (waiting > 0)
    return { outcome: "unknown", reason: "Evaluations are still queued.", ...about, tests: [] };

  const check = { ...query, pass_mark, scope, better } as const;
  const { scored, sampled } = await readCoverage(own, key, scope);
  const [against, ...ofBaseline] = baseline ? await testBaseline(baseline, own, check) : [];
  const progress = await readProgress(project);
  const tests = [
    ...(await testLevels(own, check)),
    ...(against ? [against] : []),
    shareTest("coverage", scored, sampled, query.min_coverage),
    ...ofBaseline,
    ...(progress
      ? [shareTest("progress", progress.ran, progress.examples, query.min_coverage)]
      : []),
  ];
  return { ...conclude(tests, own, key), ...about, tests };
}
