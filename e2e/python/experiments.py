"""Datasets and evaluate(), as the manual lists them. The last line is for the browser."""

import asyncio
import io
import json
import os
import uuid
import warnings

from langsmith import Client, aevaluate, evaluate
from langsmith.utils import LangSmithError

# The SDK warns of its own call when it sends a summary score, and as an error that would lose the score.
warnings.filterwarnings("ignore", "The following arguments are no longer used")

client = Client(web_url=os.environ["LANGSMITH_ENDPOINT"].removesuffix("/api/v1"))
name = f"doubles {uuid.uuid4()}"
dataset = client.create_dataset(name, metadata={"team": name})
assert [it.id for it in client.list_datasets(metadata={"team": name})] == [dataset.id]
assert not client.has_dataset(dataset_name=name + "?")

BIG = 2**63 + 1
ids = client.create_examples(
    dataset_id=dataset.id,
    examples=[
        {"inputs": {"n": 1}, "reference_outputs": {"answer": 2}, "metadata": {"id": BIG}},
        {"inputs": {"n": 2}, "reference_outputs": {"answer": 4}, "split": "hard"},
        {"inputs": {"n": 3}, "reference_outputs": {"answer": 7}},
    ],
)["example_ids"]


def listed(**query):
    return [it.inputs["n"] for it in client.list_examples(dataset_id=dataset.id, **query)]


assert client.read_example(ids[0]).metadata == {"id": BIG, "dataset_split": ["base"]}
assert listed(splits=["hard"]) == [2]
assert listed(metadata={"id": BIG}) == [1]
assert listed(filter='not(exists(metadata, "id"))') == [2, 3]

first = client.read_dataset_version(dataset_id=dataset.id, tag="latest")
client.update_dataset_tag(dataset_id=dataset.id, as_of=first.as_of, tag="old")
client.update_example(ids[2], outputs={"answer": 6})
client.update_dataset_splits(dataset_id=dataset.id, split_name="easy", example_ids=ids[:1])
assert client.list_dataset_splits(dataset_id=dataset.id) == ["base", "easy", "hard"]
assert client.read_example(ids[2], as_of=first.as_of).outputs == {"answer": 7}
assert [it.tags for it in client.list_dataset_versions(dataset_id=dataset.id)] == [["latest"], [], ["old"]]
diff = client.diff_dataset_versions(dataset.id, from_version="old", to_version="latest")
assert [str(it) for it in diff.examples_modified] == [ids[0], ids[2]]


def double(inputs: dict) -> dict:
    return {"answer": inputs["n"] * 2}


async def double_later(inputs: dict) -> dict:
    return double(inputs)


def correct(outputs: dict, reference_outputs: dict) -> bool:
    return outputs == reference_outputs


def large(reference_outputs: dict) -> bool:
    return reference_outputs["answer"] > 6


def accuracy(outputs: list[dict], reference_outputs: list[dict]) -> float:
    return sum(map(correct, outputs, reference_outputs)) / len(outputs)


async def runs_per_example(project):
    page = Client().datasets.experiment_runs.query(str(dataset.id), experiment_ids=[str(project.id)], page_size=2)
    return [len(it.runs) async for it in page]


def results_of(experiment):
    client.flush()
    project = client.read_project(project_name=experiment.experiment_name, include_stats=True)
    stats = project.feedback_stats | project.session_feedback_stats
    return {key: round(it["avg"], 2) for key, it in stats.items()}, asyncio.run(runs_per_example(project))


scoring = {"evaluators": [correct], "summary_evaluators": [accuracy], "client": client}
now = evaluate(double, data=name, num_repetitions=2, **scoring)
assert results_of(now) == ({"correct": 1, "accuracy": 1}, [2, 2, 2])


async def on_old_version():
    data = client.list_examples(dataset_id=dataset.id, as_of="old")
    return await aevaluate(double_later, data=data, **scoring)


old = asyncio.run(on_old_version())
client.delete_example(ids[2])
assert listed() == [1, 2] and listed(as_of="old") == [1, 2, 3]
evaluate(old.experiment_name, evaluators=[large], client=client)
assert results_of(old) == ({"correct": 0.67, "accuracy": 0.67, "large": 0.33}, [1, 1, 1])
assert len(list(client.list_projects(reference_dataset_name=name))) == 2
assert client.read_project(project_name=now.experiment_name).end_time

table = client.upload_csv((name + ".csv", io.BytesIO(b'q,a\r\n"x, y",007\r\n')), ["q"], ["a"])
run = next(iter(now))["run"]
client.create_example_from_run(run, dataset_id=table.id)
assert [(it.inputs, it.outputs) for it in client.list_examples(dataset_name=name + ".csv")] == [
    ({"q": "x, y"}, {"a": "007"}),
    (run.inputs, run.outputs),
]
try:
    client.create_example({}, dataset_id=table.id, attachments={"a": ("text/plain", b"a")})
    raise AssertionError("The attachment was taken.")
except LangSmithError as error:
    assert "does not support attachments" in str(error), error
client.delete_dataset(dataset_id=table.id)

print(json.dumps({"example": client.read_example(ids[0]).url, "dataset": dataset.url}))
