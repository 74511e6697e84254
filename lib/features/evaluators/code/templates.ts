export interface CodeTemplate {
  /** The feedback key that it writes. */
  key: string;
  title: string;
  description: string;
  code: string;
}

export const STARTER_CODE = `// Return a number or a boolean for each feedback key.
// run.question and run.answer are text. run.inputs and run.outputs are as they were sent.
function perform_eval(run) {
  return { has_output: run.outputs != null };
}
`;

export const THREAD_STARTER_CODE = `// Return a number or a boolean for each feedback key.
// thread.transcript is text. Each of thread.turns has a question, an answer and an error.
function perform_eval(thread) {
  return { turns: thread.turns.length };
}
`;

export const CODE_TEMPLATES: CodeTemplate[] = [
  {
    key: "valid_json",
    title: "Valid JSON",
    description: "The answer parses as JSON.",
    code: `function perform_eval(run) {
  try {
    JSON.parse(run.answer);
    return { valid_json: true };
  } catch {
    return { valid_json: false };
  }
}
`,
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
  const characters = [...run.answer.trim()].length;
  return { length_ok: characters >= SHORTEST && characters <= LONGEST };
}
`,
  },
  {
    key: "matches_pattern",
    title: "Regex match",
    description: "The answer matches a regular expression.",
    code: String.raw`// This one looks for a link.
const PATTERN = /https?:\/\/\S+/i;

function perform_eval(run) {
  return { matches_pattern: PATTERN.test(run.answer) };
}
`,
  },
  {
    key: "no_personal_data",
    title: "Personal data",
    description: "No email, phone, card or ID number.",
    code: String.raw`const PATTERNS = {
  email: /[\w.+-]@[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}/i,
  phone: /\+\d([ .-]?\d){8,13}\b|(\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}\b/,
  chinese_mobile: /\b(86)?1[3-9]\d([ -]?\d{4}){2}\b/,
  card: /\b[3-6]\d{3}([ -]?\d{4}){3}([ -]?\d{1,3})?\b|\b3\d{3}[ -]?\d{6}[ -]?\d{5}\b/,
  ssn: /\b\d{3}-\d{2}-\d{4}\b/,
  chinese_id: /\b[1-8]\d{5}(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d{4}[\dx]\b/i,
};

function perform_eval(run) {
  // Full-width digits become plain ones, and JSON's escaped line breaks become spaces.
  const answer = run.answer.normalize("NFKC").replace(/\\[nrt]/g, " ");
  const found = Object.keys(PATTERNS).filter((kind) => PATTERNS[kind].test(answer));
  if (found.length > 0) console.log("Found:", found.join(", "));
  return { no_personal_data: found.length === 0 };
}
`,
  },
  {
    key: "exact_match",
    title: "Exact match",
    description: "In an experiment, the answer is the reference answer.",
    code: `// run.reference is the example's answer as text. example.outputs is as it was stored.
function perform_eval(run, example) {
  if (run.reference == null) return {};
  return { exact_match: run.answer.trim() === run.reference.trim() };
}
`,
  },
];
