/** What is found by searching holds at this level, over all the comparisons behind it. */
export const CONFIDENCE = 0.99;

/** Hastings' approximation of the normal quantile, good to 0.0005. */
function normalAbove(chance: number): number {
  const t = Math.sqrt(-2 * Math.log(chance));
  const correction =
    (2.515517 + t * (0.802853 + t * 0.010328)) /
    (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
  return t - correction;
}

/** The chance on each side of an interval that is one of `comparisons` (Bonferroni). */
export const tailOf = (comparisons = 1, confidence = CONFIDENCE) =>
  (1 - confidence) / 2 / comparisons;

/** The standard errors on each side of such an interval, by Student's t with `freedom` degrees. */
export function criticalValue(freedom: number, comparisons = 1, confidence = CONFIDENCE): number {
  const tail = tailOf(comparisons, confidence);
  // Its series around the normal falls far short at one degree, where t has a closed form.
  if (freedom < 1.5) return 1 / Math.tan(Math.PI * tail);
  const z = normalAbove(tail);
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return terms.reduce((total, term, power) => total + term / freedom ** power, 0);
}
