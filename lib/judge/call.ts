import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, generateText, type JSONSchema7, Output } from "ai";
import { outboundFetch } from "@/lib/http/outbound";
import { clip } from "@/lib/text";
import type { Endpoint } from "./connections";

const REPLY_TOKENS = 4096;

// The library would print a notice for each call to a model that it does not know.
globalThis.AI_SDK_LOG_WARNINGS = false;

interface Call {
  model: string;
  system: string;
  prompt: string;
  schema: JSONSchema7;
  timeoutSeconds: number;
  stopping?: AbortSignal;
}

interface Failure {
  error: string;
  /** Seconds: absent where trying again cannot help, and 0 where the endpoint did not say. */
  retryAfter?: number;
}

type Reply = { text: string; inputTokens?: number; outputTokens?: number } | Failure;

/** The address and key are always given, so the library never looks in the environment. */
function modelAt({ provider, baseUrl, apiKey }: Endpoint, model: string) {
  const settings = { baseURL: baseUrl, apiKey, fetch: outboundFetch };
  if (provider === "openai") return createOpenAI(settings).chat(model);
  if (provider === "anthropic") return createAnthropic(settings)(model);
  return createOpenAICompatible({ ...settings, name: provider, supportsStructuredOutputs: true })(
    model,
  );
}

export function secondsToWait(headers: Record<string, string> = {}, now = Date.now()): number {
  const stated = headers["retry-after"] ?? "";
  const readings = [
    Number.parseFloat(headers["retry-after-ms"] ?? "") / 1000,
    Number(stated),
    (Date.parse(stated) - now) / 1000,
  ];
  return Math.max(0, readings.find(Number.isFinite) ?? 0);
}

function describe(error: unknown): Failure {
  const message = error instanceof Error ? error.message : String(error);
  if (!APICallError.isInstance(error)) return { error: `The call failed: ${message}` };
  const { statusCode, isRetryable, responseHeaders, responseBody } = error;
  const retryAfter = isRetryable ? secondsToWait(responseHeaders) : undefined;
  if (statusCode === undefined) return { error: message, retryAfter };
  if (statusCode < 300) {
    return { error: `The answer is not in this provider's format: ${responseBody}`, retryAfter };
  }
  // Of an error in another shape than the provider's, the library keeps only the status text.
  const cause = (error.data === undefined && responseBody) || message;
  return { error: `The endpoint answered ${statusCode}: ${cause}`, retryAfter };
}

/** One request, with no retry of its own. The key is struck from whatever comes back. */
export async function callModel(endpoint: Endpoint, call: Call): Promise<Reply> {
  const { system, prompt, schema, timeoutSeconds, stopping } = call;
  const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
  const hidden = (text: string) =>
    endpoint.apiKey.length < 8 ? text : text.replaceAll(endpoint.apiKey, "[key]");
  try {
    const { text, usage } = await generateText({
      model: modelAt(endpoint, call.model),
      system,
      prompt,
      // Asks for the schema but takes the text as it is, since servers may ignore the request.
      output: {
        ...Output.text(),
        responseFormat: Promise.resolve({ type: "json", name: "verdict", schema }),
      },
      maxOutputTokens: REPLY_TOKENS,
      maxRetries: 0,
      abortSignal: stopping ? AbortSignal.any([timeout, stopping]) : timeout,
    });
    return { text: hidden(text), inputTokens: usage.inputTokens, outputTokens: usage.outputTokens };
  } catch (error) {
    stopping?.throwIfAborted();
    if (timeout.aborted) {
      return { error: `The model did not answer within ${timeoutSeconds} s.`, retryAfter: 0 };
    }
    const failure = describe(error);
    return { ...failure, error: clip(hidden(failure.error), 500) };
  }
}
