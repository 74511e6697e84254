const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** NaN for anything but a decimal, blank included, which every schema refuses. */
export const readNumber = (text: string) => (DECIMAL.test(text.trim()) ? Number(text) : Number.NaN);

/** Blank is no number. */
export const readOptionalNumber = (text = "") =>
  text.trim() === "" ? undefined : readNumber(text);
