export interface CodeTemplate {
  /** The feedback key that it writes. */
  key: string;
  title: string;
  description: string;
  code: string;
}

const ANSWER_OF = `
// The text of the answer, in the usual shapes of output.
function answerOf(value) {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return answerOf(value.at(-1));
  if (value == null) return "";
  const names = ["answer", "output", "content", "text", "message", "messages", "choices"];
  const name = names.find((name) => value[name] != null);
  if (name) return answerOf(value[name]);
  const [only, ...others] = Object.values(value);
  return typeof only === "string" && others.length === 0 ? only : JSON.stringify(value);
}
`;

export const STARTER_CODE = `// Return a number or a boolean for each feedback key.
function perform_eval(run) {
  return { has_output: run.outputs != null };
}
`;

export const CODE_TEMPLATES: CodeTemplate[] = [
  {
    key: "valid_json",
    title: "Valid JSON",
    description: "The answer parses as JSON.",
    code: `function perform_eval(run) {
  try {
    JSON.parse(answerOf(run.outputs));
    return { valid_json: true };
  } catch {
    return { valid_json: false };
  }
}
${ANSWER_OF}`,
  },
  {
    key: "no_error",
    title: "No error",
    description: "The run finished without an error.",
    code: `function perform_eval(run) {
  return { no_error: run.status !== "error" };
}
`,
  },
  {
    key: "fast_enough",
    title: "Latency budget",
    description: "The run took no longer than you allow.",
    code: `const BUDGET_SECONDS = 3;

function perform_eval(run) {
  const seconds = (Date.parse(run.end_time) - Date.parse(run.start_time)) / 1000;
  return { fast_enough: run.end_time ? seconds <= BUDGET_SECONDS : null };
}
`,
  },
  {
    key: "length_ok",
    title: "Length",
    description: "The answer is neither too short nor too long.",
    code: `const SHORTEST = 1;
const LONGEST = 1200;

function perform_eval(run) {
  const characters = [...answerOf(run.outputs).trim()].length;
  return { length_ok: characters >= SHORTEST && characters <= LONGEST };
}
${ANSWER_OF}`,
  },
  {
    key: "matches_pattern",
    title: "Regex match",
    description: "The answer matches a regular expression.",
    code: String.raw`// This one looks for a link.
const PATTERN = /https?:\/\/\S+/i;

function perform_eval(run) {
  return { matches_pattern: PATTERN.test(answerOf(run.outputs)) };
}
${ANSWER_OF}`,
  },
  {
    key: "no_personal_data",
    title: "Personal data",
    description: "No email, phone or card number, or US SSN.",
    code: String.raw`const PATTERNS = {
  email: /[\w.+-]@[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}/i,
  phone: /\+\d([ .-]?\d){8,13}\b|(\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}\b/,
  card: /\b[3-6]\d{3}([ -]?\d{4}){3}\b|\b3\d{3}[ -]?\d{6}[ -]?\d{5}\b/,
  ssn: /\b\d{3}-\d{2}-\d{4}\b/,
};

function perform_eval(run) {
  const answer = answerOf(run.outputs);
  const found = Object.keys(PATTERNS).filter((kind) => PATTERNS[kind].test(answer));
  if (found.length > 0) console.log("Found:", found.join(", "));
  return { no_personal_data: found.length === 0 };
}
${ANSWER_OF}`,
  },
];
