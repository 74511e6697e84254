import { expect } from "@playwright/test";
import { collect, sdkClient } from "./sdk";

export const linksIn = (printed: string) => printed.match(/http:\S+selectedSessions=[\w-]+/g);

/** Each experiment on a dataset, oldest first: its mean scores, and the answers that it ran against. */
export async function experimentsOn(origin: string, name: string) {
  const client = sdkClient(origin);
  const { id } = await client.readDataset({ datasetName: name });
  const experiments = await collect(
    client.listProjects({ referenceDatasetId: id, includeStats: true }),
  );
  return Promise.all(
    experiments.map(async ({ id: experiment, feedback_stats }) => {
      const body = JSON.stringify({ session_ids: [experiment] });
      const reply = await fetch(`${origin}/api/v1/datasets/${id}/runs`, { method: "POST", body });
      expect(reply.status).toBe(200);
      return {
        means: Object.fromEntries(Object.entries(feedback_stats).map(([key, it]) => [key, it.avg])),
        references: (await reply.json()).map((example) => example.outputs.answer),
      };
    }),
  );
}
