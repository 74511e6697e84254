import { SANDBOX_LIMITS, WANTS_TRACE } from "./protocol";

/**
 * Runs inside the sandbox before the user's code, and gives the functions that the host calls.
 * The user's code can tamper with them, which spoils only its own result.
 */
export const HARNESS = `(() => {
  const { parse, stringify } = JSON;
  const { defineProperty, entries, fromEntries } = Object;
  let printed = "";
  // The host reads text only as far as its first NUL.
  const cut = (text, length) => text.slice(0, length).replaceAll("\\0", "\\uFFFD");
  const show = (value) => {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    try { return String(stringify(value)); } catch { return "[object]"; }
  };
  const print = (...values) => {
    if (printed.length >= ${SANDBOX_LIMITS.printedCharacters}) return;
    printed = cut(printed + values.map(show).join(" ") + "\\n", ${SANDBOX_LIMITS.printedCharacters});
  };
  globalThis.console = { log: print, info: print, warn: print, error: print, debug: print };
  const plain = (value) =>
    value == null || typeof value === "boolean" || Number.isFinite(value) ? value
      : typeof value === "number" ? String(value)
      : typeof value === "object" ? "an object" : "a " + typeof value;
  // Text goes in a list, to tell it from the words that describe a value of the wrong kind.
  const members = (object) =>
    entries(object).map(([name, value]) => [name, typeof value === "string" ? [value] : plain(value)]);
  const verdict = (value) =>
    typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype
      ? fromEntries(members(value)) : plain(value);
  let wantsTrace = false;
  // Not enumerable, so that code which copies or prints the run does not ask for it.
  const withTrace = (run) => {
    let { trace } = run;
    return defineProperty(run, "trace", {
      configurable: true,
      enumerable: false,
      set(value) { trace = value; },
      get() {
        if (trace !== undefined) return trace;
        wantsTrace = true;
        throw "The trace has yet to be read.";
      },
    });
  };
  return {
    async call(text) {
      if (typeof perform_eval !== "function") throw "Define a function named perform_eval(run).";
      if (text === undefined) return "[]";
      let result;
      try {
        const run = parse(text);
        result = await perform_eval(withTrace(run), run.example ?? null);
      } finally {
        if (wantsTrace) return "${WANTS_TRACE}";
      }
      if (typeof result !== "object" || result === null || Array.isArray(result)) {
        throw "perform_eval must return an object, such as { correct: true }.";
      }
      const pairs = result instanceof Map ? [...result] : entries(result);
      return stringify(pairs.map(([key, value]) => [String(key), verdict(value)]));
    },
    describe(error) {
      const line = /evaluator\\.js:(\\d+)/.exec(error?.stack);
      return cut(show(error), 1000) + (line ? " (line " + line[1] + ")" : "");
    },
    printed: () => printed,
  };
})()`;
