import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { context, ROOT_CONTEXT, SpanStatusCode, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { z } from "zod";
import { collect, sdkClient } from "./support/sdk";
import { expect, test } from "./support/test";

test.beforeAll(() => context.setGlobalContextManager(new AsyncLocalStorageContextManager()));
test.afterAll(() => context.disable());

function tracing(exporter) {
  const projectName = `otel ${randomUUID()}`;
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": projectName }),
    spanProcessors: [new BatchSpanProcessor(exporter)],
  });
  return { projectName, provider, tracer: provider.getTracer("test") };
}

const EXPORTERS = {
  JSON: [JsonExporter, "/v1/traces", "none"],
  "gzipped JSON": [JsonExporter, "/api/v1/otel/v1/traces", "gzip"],
  protobuf: [ProtobufExporter, "/otel/v1/traces", "none"],
  "gzipped protobuf": [ProtobufExporter, "/v1/traces", "gzip"],
};

for (const [name, [Exporter, path, compression]] of Object.entries(EXPORTERS)) {
  test(`a trace exported as ${name} arrives child first and reads as a tree`, async ({
    baseURL,
    page,
  }) => {
    const { projectName, provider, tracer } = tracing(
      new Exporter({ url: baseURL + path, compression }),
    );
    const root = tracer.startSpan("answer", {
      attributes: { "input.value": "秤是什么?", "session.id": "s1" },
    });
    const attributes = {
      "gen_ai.operation.name": "chat",
      "gen_ai.request.model": "small",
      "gen_ai.output.messages":
        '[{"role":"assistant","parts":[{"type":"text","content":"A balance."}]}]',
      "gen_ai.usage.input_tokens": 7,
      "gen_ai.usage.output_tokens": 3,
      ...{ zero: 0, below: -2, off: false, blank: "", list: [0.5, 1.5] },
    };
    const model = tracer.startSpan("chat small", { attributes }, trace.setSpan(ROOT_CONTEXT, root));
    model.end();
    await provider.forceFlush();
    const client = sdkClient(baseURL);
    const runs = () => collect(client.listRuns({ projectName, order: "asc" }));
    expect(await runs()).toMatchObject([
      {
        run_type: "llm",
        extra: { metadata: { zero: 0, below: -2, off: false, blank: "", list: [0.5, 1.5] } },
      },
    ]);

    root.addEvent("gen_ai.evaluation.result", {
      "gen_ai.evaluation.name": "tone",
      "gen_ai.evaluation.score.value": 0,
    });
    root.setStatus({ code: SpanStatusCode.ERROR, message: "Timed out" });
    root.end();
    await provider.shutdown();
    const [run] = await collect(client.listRuns({ projectName, isRoot: true }));
    expect(run).toMatchObject({
      inputs: { input: "秤是什么?" },
      error: "Timed out",
      extra: { metadata: { thread_id: "s1" } },
      total_tokens: 10,
      feedback_stats: { tone: { n: 1, avg: 0 } },
    });
    expect(run.trace_id.replaceAll("-", "")).toBe(root.spanContext().traceId);

    await page.goto(run.app_path);
    await page.getByRole("treeitem", { name: /chat small/ }).click();
    await expect(page.getByRole("article", { name: "Assistant message" })).toContainText(
      "A balance.",
    );
  });
}

test("the AI SDK's spans become a chain of model and tool calls", async ({ baseURL }) => {
  const { projectName, provider, tracer } = tracing(
    new ProtobufExporter({ url: `${baseURL}/v1/traces` }),
  );
  const replies = [
    { type: "tool-call", toolCallId: "c1", toolName: "weigh", input: '{"thing":"flour"}' },
    { type: "text", text: "Two kilograms" },
  ];
  const doGenerate = async () => ({
    content: [replies.shift()],
    finishReason: { unified: replies.length > 0 ? "tool-calls" : "stop" },
    usage: { inputTokens: { total: 7 }, outputTokens: { total: 3 } },
    warnings: [],
  });
  await generateText({
    model: new MockLanguageModelV3({ modelId: "small", doGenerate }),
    prompt: "Weigh the flour",
    tools: {
      weigh: tool({ inputSchema: z.object({ thing: z.string() }), execute: () => ({ kg: 2 }) }),
    },
    stopWhen: stepCountIs(2),
    experimental_telemetry: { isEnabled: true, tracer, metadata: { threadId: "t1" } },
  });
  await provider.shutdown();

  const runs = await collect(sdkClient(baseURL).listRuns({ projectName }));
  const ofType = (type) => runs.filter((run) => run.run_type === type);
  expect(ofType("chain")).toMatchObject([
    {
      inputs: { prompt: "Weigh the flour" },
      outputs: { messages: [{ content: "Two kilograms" }] },
      extra: { metadata: { thread_id: "t1" } },
      total_tokens: 20,
    },
  ]);
  expect(ofType("tool")).toMatchObject([{ inputs: { thing: "flour" }, outputs: { kg: 2 } }]);
  expect(ofType("llm").map((run) => run.extra.metadata.ls_model_name)).toEqual(["small", "small"]);
});

// This mode changes the whole process, so it gets one of its own.
const IN_OTEL_MODE = `
  import { Client } from "langsmith";
  import { initializeOTEL } from "langsmith/experimental/otel/setup";
  import { getCurrentRunTree, traceable } from "langsmith/traceable";

  const { DEFAULT_LANGSMITH_SPAN_PROCESSOR: processor } = initializeOTEL();
  const client = new Client();
  const usage_metadata = { input_tokens: 7, output_tokens: 3 };
  const model = traceable(async () => ({ usage_metadata }), { client, name: "model", run_type: "llm" });
  const answer = traceable(async () => model().then(() => getCurrentRunTree().id), { client, name: "answer" });
  await client.createFeedback(await answer({ question: "Why?" }), "tone", { score: 0.5 });
  await client.awaitPendingTraceBatches();
  await processor.shutdown();`;

test("the LangSmith SDK's feedback finds the run that it sent as a span", async ({
  baseURL,
  api,
}) => {
  const project = await api.createProject();
  const env = {
    LANGSMITH_ENDPOINT: `${baseURL}/api/v1`,
    LANGSMITH_API_KEY: "test",
    LANGSMITH_PROJECT: project.name,
    LANGSMITH_TRACING: "true",
    LANGSMITH_TRACING_MODE: "otel",
  };
  await promisify(execFile)(process.execPath, ["--input-type=module", "-e", IN_OTEL_MODE], { env });
  expect(
    await collect(sdkClient(baseURL).listRuns({ projectId: project.id, isRoot: true })),
  ).toMatchObject([
    {
      id: expect.stringMatching(/^00000000-0000-0000-/),
      name: "answer",
      inputs: { question: "Why?" },
      total_tokens: 10,
      feedback_stats: { tone: { avg: 0.5 } },
    },
  ]);
});

test("protobuf's 64-bit integers keep every digit", async ({ baseURL, request }) => {
  const { projectName, provider, tracer } = tracing(
    new ProtobufExporter({ url: `${baseURL}/v1/traces` }),
  );
  tracer.startSpan("count", { attributes: { account: 2 ** 60 } }).end();
  await provider.shutdown();
  const [{ id }] = await collect(sdkClient(baseURL).listRuns({ projectName }));
  expect(await (await request.get(`/api/v1/runs/${id}`)).text()).toContain(
    `"account":${2n ** 60n}`,
  );
});

test("a body that is not protobuf is refused in protobuf", async ({ request }) => {
  const headers = { "content-type": "application/x-protobuf" };
  const response = await request.post("/v1/traces", { headers, data: Buffer.from([10, 9, 1]) });
  expect([response.status(), response.headers()["content-type"]]).toEqual([
    400,
    headers["content-type"],
  ]);
  expect(await response.text()).toContain("The body is not OTLP");
});
