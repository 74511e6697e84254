/** A JSON string is a string in both languages. */
export const evaluateSnippets = (origin: string, datasetName: string) => ({
  python: `# pip install langsmith
from langsmith import Client

client = Client(web_url="${origin}")

def target(inputs: dict) -> dict:
    # Call your application here.
    return {"answer": "It ships today."}

def matches(outputs: dict, reference_outputs: dict) -> bool:
    return outputs == reference_outputs

client.evaluate(target, data=${JSON.stringify(datasetName)}, evaluators=[matches])`,
  typescript: `// npm install langsmith
import { isDeepStrictEqual } from "node:util";
import { Client } from "langsmith";
import { evaluate } from "langsmith/evaluation";

const client = new Client({ webUrl: "${origin}" });

async function target(inputs) {
  // Call your application here.
  return { answer: "It ships today." };
}

function matches({ outputs, referenceOutputs }) {
  return { key: "matches", score: isDeepStrictEqual(outputs, referenceOutputs) };
}

await evaluate(target, { data: ${JSON.stringify(datasetName)}, evaluators: [matches], client });`,
});
