import { gateRelease } from "../support/release-gate";
import { test } from "../support/test";
import { NEEDS_PYTHON, PYTHON } from "./run";

test.skip(!PYTHON, NEEDS_PYTHON);

const EXPERIMENTS = `
import json
import os

from langsmith import Client, evaluate

client = Client()


def run(refusal):
    def app(inputs: dict) -> dict:
        return {"answer": inputs["question"].startswith("Refund") and refusal or "Done."}

    return evaluate(app, data=os.environ["DATASET"], client=client).experiment_name


names = [run(None), run("Sorry, not refunds.")]
client.flush()
print(json.dumps(names))
`;

test("bad traces become a dataset, whose experiments show a regression and gate CI", ({
  page,
  api,
  baseURL,
}) => gateRelease({ page, api, baseURL }, "python", EXPERIMENTS));
