"""Run twice by LangSmith's pytest plugin, with another reference answer."""

import os

import pytest
from langsmith import testing


@pytest.mark.langsmith
@pytest.mark.parametrize("country", ["Norway", "Peru"])
def test_capital(country):
    testing.log_inputs({"country": country})
    testing.log_reference_outputs({"answer": os.environ["REFERENCE"]})
    testing.log_outputs({"answer": "Oslo"})
    testing.log_feedback(key="short", score=1)
