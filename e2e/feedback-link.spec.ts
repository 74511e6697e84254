import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { collect, sdkClient } from "./support/sdk";
import { expect, test } from "./support/test";

test("a page on another site gives feedback through a presigned URL, and through nothing else", async ({
  page,
  baseURL,
  api,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 422/, /CORS policy/, /ERR_FAILED/);
  const client = sdkClient(baseURL);
  const [id] = await api.sendRuns(await api.createProject(), [{}]);
  const { url } = await client.createPresignedFeedbackToken(id, "thumbs");
  const shop = createServer((_, response) => response.end("Shop")).listen(0, "127.0.0.1");
  page.once("close", () => shop.close());
  await once(shop, "listening");
  await page.goto(`http://127.0.0.1:${(shop.address() as AddressInfo).port}`);
  const post = (to: string, body: object) =>
    page.evaluate(
      ([address, json]) =>
        fetch(address, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: json,
        }).then(
          (response) => response.status,
          () => "blocked",
        ),
      [to, JSON.stringify(body)],
    );

  expect(await post(url, {})).toBe(422);
  expect(await post(url, { score: 0, comment: "Too slow" })).toBe(200);
  expect(await post(`${baseURL}/api/v1/feedback`, { run_id: id, key: "other" })).toBe("blocked");
  expect(await collect(client.listFeedback({ runIds: [id] }))).toMatchObject([
    { key: "thumbs", score: 0, comment: "Too slow" },
  ]);
});
