import { db } from "@/lib/platform/db/client";
import { getProject } from "@/lib/query/projects/read";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { sealChannel } from "./channel";
import { reachDestination } from "./destinations";
import { newNotice } from "./notice";
import { addToOutbox } from "./outbox";
import { getAlertRow } from "./read";
import type { AlertInput, Answer } from "./schema";
import { send } from "./send";
import { readWindow } from "./windows";

/** Sends the present reading once, whether or not the alert is saved, and changes no state. */
export async function sendTest({
  projectId,
  id,
  name,
  rule,
  channel,
}: AlertInput): Promise<Answer> {
  const saved = id ? await getAlertRow({ projectId, id }) : undefined;
  const sealed = channel.destinationId
    ? await reachDestination(db(), projectId, channel.destinationId)
    : sealChannel(channel, saved?.destination);
  const notice = newNotice({
    event: "test",
    alert: { id: id ?? null, name },
    project: await getProject(projectId),
    rule,
    reading: await readWindow(projectId, rule, Date.now(), await loadScorebook(projectId)),
  });
  const answer = await send(sealed, notice);
  // A test of another address says nothing of the saved one.
  if (saved?.destination.sealedUrl === sealed.sealedUrl)
    await addToOutbox(db(), saved.id, notice, answer);
  return answer;
}
