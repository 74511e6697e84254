/** One word for a POSIX shell, whatever the text holds. */
const shellWord = (text: string) =>
  /^[\w./:@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const exported = (variables: Record<string, string>) =>
  Object.entries(variables)
    .map(([name, value]) => `export ${name}=${shellWord(value)}`)
    .join("\n");

/** Without a key, as on a server without sign-in, the exporter needs no header. */
export const otelEnvSnippet = (origin: string, projectName: string, key?: string) =>
  exported({
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${origin}/v1/traces`,
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "http/protobuf",
    ...(key && { OTEL_EXPORTER_OTLP_TRACES_HEADERS: `x-api-key=${key}` }),
    OTEL_SERVICE_NAME: projectName,
  });

export function envSnippet(origin: string, projectName?: string, key = "steelyard") {
  return exported({
    LANGSMITH_TRACING: "true",
    LANGSMITH_ENDPOINT: `${origin}/api/v1`,
    LANGSMITH_API_KEY: key,
    ...(projectName && { LANGSMITH_PROJECT: projectName }),
  });
}

export const codeSnippets = (origin: string) => ({
  python: `# pip install langsmith
from langsmith import Client, trace

client = Client(web_url="${origin}")

with trace("answer", inputs={"question": "Where is my order?"}, client=client) as run:
    run.end(outputs={"answer": "It ships today."})
client.flush()

project = client.read_project(project_name=run.session_name)
client.create_feedback(run.id, key="helpfulness", score=0.9, session_id=project.id)`,
  typescript: `// npm install langsmith
import { Client, RunTree } from "langsmith";

const client = new Client({ webUrl: "${origin}" });
const inputs = { question: "Where is my order?" };
const run = new RunTree({ name: "answer", inputs, client });
await run.end({ answer: "It ships today." });
await run.postRun();
await client.awaitPendingTraceBatches();

const { id: sessionId } = await client.readProject({ projectName: run.project_name });
await client.createFeedback({ runId: run.id, sessionId, key: "helpfulness", score: 0.9 });`,
  otel: `# pip install opentelemetry-sdk opentelemetry-exporter-otlp-proto-http
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))

with provider.get_tracer("app").start_as_current_span("answer") as span:
    span.set_attribute("input.value", "Where is my order?")
    span.set_attribute("output.value", "It ships today.")
    span.add_event("gen_ai.evaluation.result", {
        "gen_ai.evaluation.name": "helpfulness",
        "gen_ai.evaluation.score.value": 0.9,
    })`,
});
