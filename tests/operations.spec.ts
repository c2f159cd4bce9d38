import { DEPLOYMENT, RELEASE, ZOO, clipboard, fieldName, heading, sidebar } from "./support/explorer";
import { expect, test } from "./support/fixture";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a kind's operations are grouped, and each unfolds into commands to copy", async ({ page }) => {
  await page.goto(DEPLOYMENT);
  await page.getByRole("tab", { name: /^Operations \d+/ }).click();
  await page.reload();
  await expect(page.getByRole("tabpanel").getByRole("heading", { name: /scale/i })).toBeVisible();
  await page.locator("summary", { hasText: "POST" }).click();
  await expect(page.getByRole("group", { name: "RBAC rule" })).toContainText("create");
  await expect(page.getByRole("group", { name: "curl" })).toContainText("/apis/apps/v1/namespaces/");
  await expect(page.getByRole("group", { name: "Example body" })).toContainText("Deployment");
  await page.getByRole("group", { name: "kubectl", exact: true }).getByRole("button", { name: "Copy" }).click();
  expect(await clipboard(page)).toMatch(/^kubectl create/);
  await page.getByRole("link", { name: "createAppsV1NamespacedDeployment" }).click();
  await expect(heading(page)).toHaveText("createAppsV1NamespacedDeployment");
});

test("an operation's page links its schemas", async ({ page }) => {
  await page.goto(`${RELEASE}/op/createAppsV1NamespacedDeployment`);
  await expect(page.getByText("/apis/apps/v1/namespaces/{namespace}/deployments", { exact: true })).toBeVisible();
  await expect(page.getByText("dryRun", { exact: true })).toBeVisible();
  const body = page.locator("section", { has: page.getByRole("heading", { name: "Request body" }) });
  await body.getByRole("link", { name: "Deployment" }).click();
  await expect(heading(page)).toHaveText("Deployment");
});

test("an operation shows shared parameters, media types, security and unnamed schemas", async ({ page, buildSite }) => {
  await page.goto((await buildSite("--spec", ZOO)).url);
  await sidebar(page).getByRole("link", { name: "animals" }).click();
  await page.getByRole("link", { name: "addAnimal" }).click();
  for (const text of ["on the gate", "one of keeper, vet", "application/json", "X-Keeper", "It has moved in."]) {
    await expect(page.getByRole("main")).toContainText(text);
  }
  await fieldName(page, "ticket").click();
  await expect(page.locator(".detail")).toContainText("The receipt.");
});
