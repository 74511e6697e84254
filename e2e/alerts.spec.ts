import { createHmac } from "node:crypto";
import { startReceiver } from "@/lib/testing/receiver";
import { expect, expectAccessible, test } from "./support/test";

for (const colorScheme of ["light", "dark"] as const) {
  test(`an alert is previewed, tested, fires and recovers (${colorScheme})`, async ({
    page,
    api,
  }) => {
    const receiver = await startReceiver();
    const press = (name: string) => page.getByRole("button", { name, exact: true }).click();
    const project = await api.createProject();
    await api.createComposite(project, "quality", { a: 1 });
    await api.sendRuns(
      project,
      [0.1, 0.2, 0.3].map((a) => ({ scores: { a } })),
    );
    await page.setViewportSize({ width: 1024, height: 768 });
    await page.emulateMedia({ colorScheme });
    await page.goto(`${project.url}/alerts`);
    await press("Create an alert");

    const panel = page.getByRole("dialog", { name: "New alert" });
    await expect(panel.getByText("No window has enough scored runs.")).toBeVisible();
    await press("Create");
    await expect(panel.getByText("Enter a name.")).toBeVisible();
    await panel.getByLabel("Name").fill("Quality dropped");
    await panel.getByLabel("Minimum runs").fill("3");
    await panel.getByLabel("Threshold").fill("0.2");
    await expect(panel.getByText("It would not have fired.")).toBeVisible();
    await panel.getByLabel("Threshold").fill("0.5");
    await expect(panel.getByText("It would have fired once.")).toBeVisible();

    await panel.getByLabel("URL").fill(receiver.url);
    const secret = await panel.getByLabel("Signing secret").inputValue();
    receiver.answer = (response) => response.writeHead(404).end("no such hook");
    await press("Send a test");
    await expect(panel.getByLabel("Test result")).toHaveText(
      "The receiver answered 404.no such hook",
    );
    await expectAccessible(page);
    receiver.answer = (response) => response.end("thanks");
    await press("Create");

    const row = page.getByRole("row", { name: /Quality dropped/ });
    await expect(row).toContainText("Firing");
    await expect.poll(receiver.events).toEqual(["test", "firing"]);
    await expectAccessible(page);
    const { headers, body, json } = receiver.received[1];
    const signed = createHmac("sha256", secret).update(`${headers["steelyard-timestamp"]}.${body}`);
    expect(headers["steelyard-signature"]).toBe(`sha256=${signed.digest("hex")}`);

    await row.getByRole("button", { name: /^Quality dropped/ }).click();
    await expect(page.getByLabel("Signing secret")).toHaveValue("");
    await page.getByLabel("Threshold").fill("0");
    await press("Save");
    await expect(row).toContainText("OK");
    await row.getByRole("button", { name: /^Webhook/ }).click();
    await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([
      /^Recovered.*Delivered.*answered 200.thanks/,
      /^Firing.*Delivered.*Mean quality is 0.2 over 3 runs/,
    ]);
    await expectAccessible(page);
    expect(receiver.events()).toEqual(["test", "firing", "recovered"]);

    await page.goto(json.runs_url);
    await expect(page.getByTestId("match-count")).toHaveText("3 runs");
    await page.goto(json.alert_url);
    await press("Actions for Quality dropped");
    await page.getByRole("menuitem", { name: "Delete" }).click();
    await press("Delete");
    await expect(page.getByText("No alerts yet")).toBeVisible();
    receiver.close();
  });
}
