import { randomUUID } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "@/lib/base/errors";
import { parsePayload } from "@/lib/base/messages/parse-payload";
import { addExamples } from "@/lib/features/datasets/add-examples";
import { editExamples } from "@/lib/features/datasets/edit-examples";
import { createDataset } from "@/lib/features/datasets/save";
import { listExamples } from "@/lib/query/datasets/examples";
import { getDataset } from "@/lib/query/datasets/read";
import { addRuns, newProject } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { exportRuns } from "@/lib/wire/export/export-runs";
import { exportExamples } from "./export-examples";
import { importExamples } from "./import-examples";
import { exampleImportSchema } from "./options";

useDatabase();

const newDataset = async () => (await createDataset({ name: randomUUID() })).id;
const send = (id, text, options = {}) =>
  importExamples(id, new Blob([text]), parse(exampleImportSchema, options));
const exported = async (id, format, split?) => (await exportExamples(id, { format, split })).text();

const contentsOf = async (datasetId) =>
  (await listExamples({ datasetId })).map(({ inputs, outputs, metadata, splits, source }) => ({
    inputs: parsePayload(inputs),
    outputs: outputs && parsePayload(outputs),
    metadata: metadata && parsePayload(metadata),
    splits,
    source: source?.runId,
  }));

async function imported(text, options?) {
  const id = await newDataset();
  return { report: await send(id, text, options), examples: await contentsOf(id) };
}

test.each(["csv", "jsonl"])("any examples come back whole from %s", async (format) => {
  const unit = fc.constantFrom(..."a1 ,;\t\"'=+-@{}[]\n\r\0é\ud800.", "Total", "null", "input");
  const text = fc.string({ unit, maxLength: 5 });
  const key = fc.oneof(fc.constantFrom("question", "answer", "id", "inputs", "a.b", "a"), text);
  const value = fc.oneof(text, text, fc.jsonValue({ maxDepth: 2 }));
  const object = fc
    .dictionary(key, value, { maxKeys: 3 })
    .map((one) => JSON.stringify(one, null, 1));
  const example = fc.record({
    inputs: object,
    outputs: fc.option(object),
    metadata: fc.option(object),
    splits: fc.subarray(["train", "a, b", "[x]", " y", "=z"]),
  });
  const source = { runId: randomUUID(), traceId: null, projectId: null };
  const exact = { inputs: '{"n": 12345678901234567890123, "zip": "007"}', source };
  const many = [exact, ...fc.sample(example, { seed: 1, numRuns: 300 })];
  for (const examples of [many, ...many.slice(0, 12).map((one) => [one])]) {
    const id = await newDataset();
    await addExamples(id, examples);
    const file = await exported(id, format);
    const copy = await imported(file, { format });
    expect(copy.report.refused).toEqual([]);
    expect(copy.examples).toEqual(await contentsOf(id));
    expect(await send(id, file)).toMatchObject({
      added: 0,
      updated: 0,
      unchanged: examples.length,
    });
    expect((await getDataset(id)).version).toBe(1);
  }
});

test("a spreadsheet's cells stay text, both ways", async () => {
  const id = await newDataset();
  await send(
    id,
    'Question;Expected answer;Split;Zip\r\n=1+1;2,50;test;007\r\n"{""a"": 1}";TRUE;;\r\n',
  );
  expect(await contentsOf(id)).toMatchObject([
    {
      inputs: { Question: "=1+1" },
      outputs: { "Expected answer": "2,50" },
      metadata: { Zip: "007" },
      splits: ["test"],
    },
    {
      inputs: { Question: '{"a": 1}' },
      outputs: { "Expected answer": "TRUE" },
      metadata: null,
      splits: ["base"],
    },
  ]);
  const [, ...rows] = (await exported(id, "csv", "test")).trim().split("\r\n");
  expect(rows).toEqual([expect.stringContaining(",'=1+1,")]);
});

test("columns are read by their names, or as told", async () => {
  const rolesOf = async (header, options?) => {
    const row = header.replace(/[^,]+/g, "x");
    const { report } = await imported(`${header}\n${row}`, options);
    return report.columns.map(({ role }) => role).join();
  };
  expect(await rolesOf("id,question,answer,source")).toBe("metadata,input,reference,metadata");
  expect(await rolesOf("user_input,contexts,response,ground_truth")).toBe(
    "input,input,metadata,reference",
  );
  expect(await rolesOf("input_city,output_country,created_at")).toBe("input,reference,skip");
  await expect(rolesOf("Frage,Antwort")).rejects.toThrow(
    'Say which is the input, as NAME=input: "Frage"',
  );
  const column = ["Frage=input", "Antwort=reference"];
  expect(await rolesOf("Frage,Antwort", { column })).toBe("input,reference");
  await expect(rolesOf("question", { column })).rejects.toThrow('No column named "Frage"');
});

test("a second import adds nothing and undoes no edit, and a row with an id updates", async () => {
  const id = await newDataset();
  const file = "question,answer,topic\nA,1,t\nA,1,t\nB,2,t";
  expect(await send(id, file)).toMatchObject({ added: 3 });
  const [first] = await listExamples({ datasetId: id });
  await editExamples(id, [{ id: first.id, outputs: '{"answer":"mine"}', splits: ["test"] }]);
  expect(await send(id, `${file}\nC,3,t`)).toMatchObject({ added: 1, updated: 0, unchanged: 3 });
  const report = await send(id, `id,question\n${first.id},Edited\n${first.id},Twice\n,New`);
  expect(report).toMatchObject({ added: 1, updated: 1, refused: [{ line: 3 }] });
  expect((await contentsOf(id))[0]).toEqual({
    inputs: { question: "Edited" },
    outputs: { answer: "mine" },
    metadata: { topic: "t" },
    splits: ["test"],
  });
});

test("a bad row costs only itself, and a file with no example changes nothing", async () => {
  const lines = [
    '{"inputs":{"q":1},"metadata":{"dataset_split":["a"]}}',
    "{broken",
    '{"outputs":{"a":1}}',
  ];
  const { report, examples } = await imported(lines.join("\n"), { format: "jsonl" });
  expect(examples).toMatchObject([{ inputs: { q: 1 }, metadata: null, splits: ["a"] }]);
  expect(report.refused).toMatchObject([{ line: 2 }, { line: 3, reason: "It has no input." }]);
  await expect(imported("")).rejects.toThrow("The file holds no examples.");
});

test("an export of traces gives an example for each root", async () => {
  const project = await newProject();
  const id = randomUUID();
  await addRuns(project, [
    { id, inputs: { question: "Q" }, outputs: { answer: "A" }, scores: { k: 1 } },
    { parentId: id, traceId: id, inputs: { step: 1 } },
  ]);
  const file = await exportRuns({ project: project.id, format: "jsonl", scope: "runs" });
  expect((await imported(await file.text())).examples).toMatchObject([
    { inputs: { question: "Q" }, outputs: { answer: "A" } },
  ]);
});
