import { unseal } from "@/lib/base/secrets/seal";
import { clip, storable } from "@/lib/base/text";
import { outboundFetch } from "@/lib/platform/http/outbound";
import type { SealedChannel } from "./channel";
import type { KindName } from "./kinds";
import { MESSAGES } from "./messages";
import { isRefusal } from "./refusal";
import type { Answer, Notice } from "./schema";

const TIMEOUT_MS = 10_000;
const REPLY_LENGTH = 500;
/** Enough for the whole of a reply that may hold an error code. */
const READ_LENGTH = 20_000;

/** Stops early, since a reply may be endless. The status stands even if the rest breaks off. */
async function startOf({ body }: Response): Promise<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  while (reader && text.length <= READ_LENGTH) {
    const chunk = await reader.read().catch(() => undefined);
    if (!chunk || chunk.done) return text;
    text += chunk.value;
  }
  await reader?.cancel().catch(() => {});
  return text;
}

function whyUnanswered(error: Error, timeoutMs: number): string {
  if (error.name === "TimeoutError") return `No answer within ${timeoutMs / 1000} seconds.`;
  const cause = error.cause as NodeJS.ErrnoException | undefined;
  return cause ? `Could not connect: ${cause.message || cause.code}` : error.message;
}

/** Tries once, and reports what the receiver said. Only a 2xx without an error is delivered. */
export async function send(
  { channel, sealedUrl, sealedSecret }: SealedChannel,
  notice: Notice,
  timeoutMs = TIMEOUT_MS,
): Promise<Answer> {
  const at = new Date().toISOString();
  const answer = (ok: boolean, status: number | null, text: string) => ({
    at,
    ok,
    status,
    text: storable(clip(text, REPLY_LENGTH)),
  });
  try {
    const secret = sealedSecret ? unseal(sealedSecret) : undefined;
    const { body, query = {}, headers } = MESSAGES[channel as KindName](notice, secret);
    const url = new URL(unseal(sealedUrl));
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    const response = await outboundFetch(url.href, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", "user-agent": "Steelyard", ...headers },
      signal: AbortSignal.timeout(timeoutMs),
    });
    const reply = await startOf(response);
    return answer(response.ok && !isRefusal(reply), response.status, reply);
  } catch (error) {
    return answer(false, null, whyUnanswered(error as Error, timeoutMs));
  }
}
