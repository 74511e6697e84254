export const PYTHON_STARTER = `# Return a number or a boolean for each feedback key.
# run["question"] and run["answer"] are text. run["inputs"] and run["outputs"] are as they were sent.
def perform_eval(run):
    return {"has_output": run["outputs"] is not None}
`;

export const PYTHON_THREAD_STARTER = `# Return a number or a boolean for each feedback key.
# thread["transcript"] is text. Each of thread["turns"] has a question, an answer and an error.
def perform_eval(thread):
    return {"turns": len(thread["turns"])}
`;

/** The code templates in Python, by key. */
export const PYTHON_TEMPLATES: Record<string, string> = {
  valid_json: `import json

def refuse(constant):
    raise ValueError(f"{constant} is not JSON")

def perform_eval(run):
    try:
        json.loads(run["answer"], parse_constant=refuse)
        return {"valid_json": True}
    except ValueError:
        return {"valid_json": False}
`,
  no_error: `def perform_eval(run):
    return {"no_error": run["status"] != "error"}
`,
  fast_enough: `from datetime import datetime

BUDGET_SECONDS = 3

def perform_eval(run):
    if not run["end_time"]:
        return {"fast_enough": None}
    took = datetime.fromisoformat(run["end_time"]) - datetime.fromisoformat(run["start_time"])
    return {"fast_enough": took.total_seconds() <= BUDGET_SECONDS}
`,
  length_ok: `SHORTEST = 1
LONGEST = 1200

def perform_eval(run):
    return {"length_ok": SHORTEST <= len(run["answer"].strip()) <= LONGEST}
`,
  matches_pattern: String.raw`import re

# This one looks for a link.
PATTERN = re.compile(r"https?://\S+", re.IGNORECASE)

def perform_eval(run):
    return {"matches_pattern": PATTERN.search(run["answer"]) is not None}
`,
  no_personal_data: String.raw`import re
import unicodedata

PATTERNS = {
    "email": r"[\w.+-]@[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}",
    "phone": r"\+\d([ .-]?\d){8,13}\b|(\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}\b",
    "chinese_mobile": r"\b(86)?1[3-9]\d([ -]?\d{4}){2}\b",
    "card": r"\b[3-6]\d{3}([ -]?\d{4}){3}([ -]?\d{1,3})?\b|\b3\d{3}[ -]?\d{6}[ -]?\d{5}\b",
    "ssn": r"\b\d{3}-\d{2}-\d{4}\b",
    "chinese_id": r"\b[1-8]\d{5}(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d{4}[\dx]\b",
}

def perform_eval(run):
    # Full-width digits become plain ones, and JSON's escaped line breaks become spaces.
    answer = re.sub(r"\\[nrt]", " ", unicodedata.normalize("NFKC", run["answer"]))
    found = [kind for kind, pattern in PATTERNS.items() if re.search(pattern, answer, re.ASCII | re.IGNORECASE)]
    if found:
        print("Found:", ", ".join(found))
    return {"no_personal_data": not found}
`,
  exact_match: `# run["reference"] is the example's answer as text. example["outputs"] is as it was stored.
def perform_eval(run, example):
    if run.get("reference") is None:
        return {}
    return {"exact_match": run["answer"].strip() == run["reference"].strip()}
`,
};
