/** One word for a POSIX shell, whatever the text holds. */
const shellWord = (text: string) =>
  /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export function envSnippet(origin: string, projectName: string) {
  return Object.entries({
    LANGSMITH_TRACING: "true",
    LANGSMITH_ENDPOINT: `${origin}/api/v1`,
    LANGSMITH_API_KEY: "steelyard",
    LANGSMITH_PROJECT: projectName,
  })
    .map(([name, value]) => `export ${name}=${shellWord(value)}`)
    .join("\n");
}

export const CODE_SNIPPETS = {
  python: `# pip install langsmith
from langsmith import Client, trace

client = Client()

with trace("answer", inputs={"question": "Where is my order?"}, client=client) as run:
    run.end(outputs={"answer": "It ships today."})

client.create_feedback(run.id, key="helpfulness", score=0.9, trace_id=run.trace_id)
client.flush()`,
  typescript: `// npm install langsmith
import { Client, RunTree } from "langsmith";

const client = new Client();
const inputs = { question: "Where is my order?" };
const run = new RunTree({ name: "answer", inputs, client });
await run.end({ answer: "It ships today." });
await run.postRun();
await client.awaitPendingTraceBatches();

const { id: sessionId } = await client.readProject({ projectName: run.project_name });
await client.createFeedback({ runId: run.id, sessionId, key: "helpfulness", score: 0.9 });`,
};
