"""The calls that the manual lists, with the SDK's defaults."""

import asyncio
import os
import uuid
import warnings

from langsmith import Client, get_current_run_tree, traceable
from langsmith.schemas import Attachment

client = Client()
project = client.create_project(os.environ["LANGSMITH_PROJECT"])
project_id = str(project.id)


@traceable(run_type="llm", client=client)
def model(question):
    usage = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
    return {"text": "今天发货", "usage_metadata": usage}


@traceable(client=client, metadata={"thread_id": "t1"})
def answer(question, scan: Attachment):
    run = get_current_run_tree()
    client.create_feedback(run.id, "tone", score=0.25, trace_id=run.trace_id, session_id=project.id)
    return {"answer": model(question)["text"], "order": 107505301260286111}


answer("Where is my order?", Attachment(mime_type="image/png", data=b"\x00\xff"))
client.flush()


async def read():
    selects = ["ID", "NAME", "OUTPUTS", "TOTAL_TOKENS", "FEEDBACK_STATS", "ATTACHMENTS"]
    runs = {run.name: run async for run in client.runs.query(project_ids=[project_id], selects=selects)}
    root = runs["answer"]
    assert sorted(runs) == ["answer", "model"], runs
    assert root.outputs == {"answer": "今天发货", "order": 107505301260286111}, root
    assert root.total_tokens == 110, root
    assert root.feedback_stats["tone"].avg == 0.25, root
    assert list(root.attachments) == ["scan"], root

    found = await client.runs.retrieve(root.id, project_id=project_id, selects=["NAME"])
    assert found.name == "answer", found
    for bound, count in [(0.5, 1), (0.1, 0)]:
        low = f'and(eq(feedback_key, "tone"), lt(feedback_score, {bound}))'
        traces = [trace async for trace in client.traces.query(project_id=project_id, trace_filter=low)]
        assert len(traces) == count, traces
    threads = [thread.thread_id async for thread in client.threads.query(project_id=project_id)]
    assert threads == ["t1"], threads
    return root.id


run_id = asyncio.run(read())

[feedback] = client.list_feedback(run_ids=[run_id])
client.update_feedback(feedback.id, score=1, comment="Kind")
assert client.read_feedback(feedback.id).score == 1
client.delete_feedback(feedback.id)
assert list(client.list_feedback(run_ids=[run_id])) == []
assert client.get_run_stats(project_ids=[project_id], is_root=True)["total_tokens"] == 110

queue = client.create_annotation_queue(name=project.name, rubric_items=[{"feedback_key": "tone"}])
client.update_annotation_queue(queue.id, rubric_instructions="Be strict")
assert client.read_annotation_queue(queue.id).rubric_instructions == "Be strict"
assert [found.id for found in client.list_annotation_queues(name=project.name)] == [queue.id]


async def review():
    # Its connections belong to the event loop that first uses them.
    items = Client().annotation_queues.items
    await items.create(str(queue.id), items=[{"item_type": "RUN", "run_id": run_id}])
    [item] = [item async for item in items.list(str(queue.id), status="needs_my_review")]
    assert item.run_id == run_id, item
    await items.delete_all(str(queue.id), item_ids=[item.id])
    assert (await items.retrieve_count(str(queue.id), status="all")).count == 0


asyncio.run(review())
with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)
    client.add_runs_to_annotation_queue(queue.id, run_ids=[run_id])
    assert client.get_run_from_annotation_queue(queue.id, index=0).name == "answer"
    client.delete_run_from_annotation_queue(queue.id, run_id=run_id)
    assert list(client.list_runs_from_annotation_queue(queue.id)) == []
client.delete_annotation_queue(queue.id)

client.delete_project(project_id=project_id)
assert not client.has_project(project.name)
