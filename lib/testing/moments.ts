import { groupBy, sum } from "@/lib/base/collections";

const sumsOf = (runs) => [sum(runs.map(({ score }) => score)), runs.length];
const clusterOf = (run) => run.thread ?? run;

function addUp(pairs) {
  const product = (i, j) => pairs.reduce((total, [a, b]) => total + a[i] * b[j], 0);
  return [0, 1].map((i) => [product(i, 0), product(i, 1)]);
}

/** The products of two groups of runs, each with a `score` and maybe a `thread`. */
export function productsOf(left, right) {
  if (left === right && left[0]?.thread === undefined)
    return addUp(left.map(({ score }) => Array(2).fill([score, 1])));
  const [own, others] = [groupBy(left, clusterOf), groupBy(right, clusterOf)];
  return addUp([...own].map(([id, runs]) => [sumsOf(runs), sumsOf(others.get(id) ?? [])]));
}

export function momentsOf(runs, whole) {
  const scores = runs.map(({ score }) => score);
  return {
    sums: sumsOf(runs),
    products: productsOf(runs, runs),
    range: [Math.min(...scores), Math.max(...scores)],
    ...(whole && { withWhole: productsOf(whole, runs) }),
  };
}
