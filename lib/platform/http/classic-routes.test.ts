import { expect, test } from "vitest";
import { datasetsApiUrl } from "./classic-routes";

test.each([
  ["/datasets/1", { "user-agent": "Mozilla/5.0" }, "/datasets/1"],
  ["/datasets/1", { "user-agent": "langsmith-py/1" }, "/api/v1/datasets/1"],
  ["/datasets?name=a", { "x-api-key": "k" }, "/api/v1/datasets?name=a"],
  ["/api/datasets", {}, "/api/v1/datasets"],
  ["/datasets-old", { "x-api-key": "k" }, "/datasets-old"],
])("%s with %j is %s", (url, headers, meant) => {
  expect(datasetsApiUrl(url, headers)).toBe(meant);
});
