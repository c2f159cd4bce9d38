import { RELEASE, heading } from "./support/explorer";
import { expect, test } from "./support/fixture";
import { crd } from "./support/samples";

const row = (page, text) => page.getByRole("listitem").filter({ hasText: text });

test("it opens on the last two releases, and a change links to its field", async ({ page }) => {
  await page.goto("./#/compare");
  await expect(page.getByRole("combobox", { name: "Old" })).toHaveValue("kubernetes-1.33");
  await expect(row(page, /^\+DeviceClass /)).toContainText("resource.k8s.io/v1");
  await page.getByRole("link", { name: "Container.restartPolicyRules", exact: true }).click();
  await expect(page).toHaveURL(/kubernetes-1.34\/type\/io.k8s.api.core.v1.Container\/restartPolicyRules/);
  await expect(heading(page)).toHaveText("Container");
});

test("swapping turns additions into breaking removals, which can be filtered", async ({ page }) => {
  await page.goto("./#/compare/kubernetes-1.33/kubernetes-1.34");
  await page.getByRole("button", { name: "Breaking only" }).click();
  await expect(page.getByText("No change matches.")).toBeVisible();
  await page.getByRole("button", { name: "Swap" }).click();
  await expect(page).toHaveURL(/compare\/kubernetes-1.34\/kubernetes-1.33$/);
  await page.getByRole("searchbox", { name: "Filter changes" }).fill("podspec hostname");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/PodSpec.hostnameOverride.*breaking/]);
});

test("reworded descriptions are folded away", async ({ page }) => {
  await page.goto("./#/compare/kubernetes-1.33/kubernetes-1.34");
  const fold = page.getByText(/^Descriptions reworded \(\d+\)$/);
  await expect(fold).toBeVisible();
  await expect(page.getByRole("insertion")).toHaveCount(0);
  await fold.click();
  await expect(page.getByRole("insertion").filter({ hasText: /\w/ }).first()).toBeVisible();
});

test("a user's specs are compared, and an unknown one is named", async ({ page, buildSite, file }) => {
  const [old, later] = [crd("Widget"), crd("Widget").replace('"integer"', '"string"')];
  const site = await buildSite("--spec", await file("old.json", old), "--spec", await file("later.json", later));
  await page.goto(`${site.url}#/compare/old/later`);
  await expect(row(page, "Widget.spec.size")).toContainText("type integer → string breaking");
  await page.goto(`${site.url}#/compare/old/nothing`);
  await expect(page.getByRole("alert")).toContainText("There is no spec named “nothing”");
});

test("operations are compared too", async ({ page, buildSite, file }) => {
  const api = (paths) => JSON.stringify({ openapi: "3.0.3", info: { title: "Pets", version: "1" }, paths });
  const limit = { name: "limit", in: "query", required: true, schema: { type: "integer" } };
  const old = api({ "/pets": { get: { operationId: "list" }, delete: { operationId: "clear" } } });
  const later = api({ "/pets": { get: { operationId: "list", parameters: [limit] } } });
  const site = await buildSite("--spec", await file("old.json", old), "--spec", await file("later.json", later));
  await page.goto(`${site.url}#/compare/old/later`);
  await expect(page.getByRole("combobox", { name: "Old" }).getByRole("option")).toHaveText(["Pets (old)", "Pets (later)"]);
  await expect(page.getByText("1 operation removed, 1 operation changed 2 breaking")).toBeVisible();
  await expect(row(page, "GET /pets query.limit")).toContainText("breaking");
  await page.getByRole("link", { name: "DELETE /pets" }).click();
  await expect(heading(page)).toHaveText("clear");
});

test("a kind's history goes from release to release", async ({ page }) => {
  await page.goto(`${RELEASE}/kind/core/v1/Pod?tab=history`);
  const steps = page.getByRole("tabpanel").getByRole("heading");
  await expect(steps).toHaveText([/1.33 → Kubernetes 1.34/, /1.32 → Kubernetes 1.33/]);
  await expect(row(page, "spec.containers.restartPolicyRules")).toContainText("[]ContainerRestartRule");
  await page.goto(`${RELEASE}/kind/resource.k8s.io/v1/DeviceClass?tab=history`);
  await expect(page.getByRole("tabpanel")).toContainText("is new in this release");
});

test("two versions of a kind are compared", async ({ page }) => {
  await page.goto("./#/compare");
  await page.getByText("Compare two versions of one kind").click();
  await page.getByRole("link", { name: "HorizontalPodAutoscaler", exact: true }).click();
  await expect(row(page, "spec.targetCPUUtilizationPercentage")).toContainText("breaking");
  await page.getByRole("button", { name: "Swap" }).click();
  await expect(row(page, "spec.metrics")).toContainText("breaking");
});
