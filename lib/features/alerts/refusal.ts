import { z } from "zod";

const replySchema = z.record(z.string(), z.unknown());

function fieldsOf(reply: string) {
  try {
    return replySchema.parse(JSON.parse(reply));
  } catch {
    return {};
  }
}

/** Many receivers repeat their HTTP status as a code. */
const isErrorCode = (code: unknown) =>
  typeof code === "number" && code !== 0 && (code < 200 || code > 299);

/**
 * Whether a 2xx reply says that the notice was not taken: Feishu and Lark by `code` or
 * `StatusCode`, DingTalk and WeCom by `errcode`, Slack's API by `ok`, and Teams in words.
 */
export function isRefusal(reply: string): boolean {
  if (reply.includes("Microsoft Teams endpoint returned HTTP error")) return true;
  const { ok, success, code, StatusCode, errcode, msg, message } = fieldsOf(reply);
  const verdict = ok ?? success;
  if (typeof verdict === "boolean") return !verdict;
  // Others have a code of their own for success, and each retry would reach them again.
  if (/^(ok|success)$/i.test(String(msg ?? message))) return false;
  return [code, StatusCode, errcode].some(isErrorCode);
}
