import { expect, test } from "@playwright/test";
import { evaluateSnippets } from "../../components/datasets/evaluate-snippets";
import { envSnippet } from "../../components/projects/snippets";
import { NEEDS_PYTHON, PYTHON, terminalAt } from "./run";

test.skip(!PYTHON, NEEDS_PYTHON);

test("each snippet of a dataset's page runs a scored experiment", async ({ baseURL, request }) => {
  const post = async (path, data) => (await request.post(`/api/v1${path}`, { data })).json();
  const { id, name } = await post("/datasets", { name: `"guide" ${crypto.randomUUID()}` });
  const example = { inputs: { question: "When?" }, outputs: { answer: "It ships today." } };
  await post("/examples", { dataset_id: id, ...example });
  const { python, typescript } = evaluateSnippets(baseURL, name);
  await terminalAt(baseURL)("python", python, envSnippet(baseURL));
  await terminalAt(baseURL)("js", typescript, envSnippet(baseURL));
  const table = await request.get(`/api/ui/datasets/${id}/experiments?limit=2`);
  const scored = { traces: 1, scores: [{ value: 1 }] };
  expect((await table.json()).experiments).toMatchObject([scored, scored]);
});
