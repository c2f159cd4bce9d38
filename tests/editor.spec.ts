import { deflateRawSync, inflateRawSync } from "node:zlib";
import { TYPO, VALIDATE, button, editor, expectText, openFiles, paste, pod, problems, verdict } from "./support/editor";
import { expect, test } from "./support/fixture";
import { crd, validate } from "./support/samples";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ page }) => page.goto(VALIDATE));

async function pick(page, typed: string, name: string) {
  await page.keyboard.type(typed);
  const option = page.getByRole("option", { selected: true });
  await expect(option.locator(".cm-completionLabel")).toHaveText(name);
  await page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").getByRole("option", { selected: true }).click();
}

test("a manifest can be written by completion", async ({ page }) => {
  await editor(page).click();
  await pick(page, "ki", "kind");
  await pick(page, "Deplo", "Deployment");
  await page.keyboard.press("Enter");
  await pick(page, "spe", "spec");
  await page.keyboard.type("strat");
  await expect(page.locator("[slot=completion]")).toContainText(/DeploymentStrategy.*replace existing pods/s);
  await pick(page, "", "strategy");
  await pick(page, "ty", "type");
  await pick(page, "Rec", "Recreate");
  await expectText(page, "apiVersion: apps/v1\nkind: Deployment\nspec:\n  strategy:\n    type: Recreate");
});

test("keys typed before the validator has loaded are completed", async ({ page }) => {
  let resolve;
  const typed = new Promise((done) => (resolve = done));
  await page.context().route("**/validate*.wasm", (route) => typed.then(() => route.continue()));
  await page.reload();
  await editor(page).click();
  await page.keyboard.type("kin", { delay: 50 });
  resolve();
  await expect(page.getByRole("option")).toHaveText([/^kind/]);
});

test("completion knows a CRD in the same text, and its descriptions", async ({ page }) => {
  await validate(page, `${crd("Widget")}\n---\napiVersion: example.com/v1\nkind: Widget\nspec: {`);
  await page.keyboard.press("Control+Space");
  await expect(page.getByRole("option")).toHaveText([/^size/]);
  await expect(page.locator("[slot=completion]")).toContainText("How large the Widget is.");
});

test("typing a manifest out in full gives just that text", async ({ page }) => {
  await editor(page).click();
  await page.keyboard.type("apiVersion: v1\nkind: Pod\nspec:\ncontainers:\n- name: a/b\nimage: nginx\n", { delay: 30 });
  await expectText(page, "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n    - name: a/b\n      image: nginx\n      ");
});

test("hovering shows a field's docs, with a link", async ({ page }) => {
  await validate(page, pod("      imagePullPolicy: Always\n"));
  await editor(page).getByText("imagePullPolicy").hover();
  const card = page.locator("[slot=hover]");
  await expect(card).toContainText(/one of Always, IfNotPresent, Never.*Image pull policy/s);
  await card.getByRole("link", { name: "imagePullPolicy" }).click();
  await expect(page).toHaveURL(/Pod\/spec\.containers\.imagePullPolicy$/);
});

const memory = (amount) => pod(`      resources: {limits: {memory: ${amount}}} # kept\n`);
const env = (value) => pod(`      env: [{name: A, value: ${value}}] # kept\n`);
for (const [title, broken, mended] of [
  ["Rename to imagePullPolicy", pod(TYPO), pod("      imagePullPolicy: Always\n")],
  ["Quote it", env("no"), env('"no"')],
  ["Change to 512Mi", memory("512m"), memory("512Mi")],
  ["Add apiVersion", pod().replace("apiVersion: v1\n", ""), pod()],
  ["Move under spec", pod("# kept\nhostNetwork: true\n"), pod("  # kept\n  hostNetwork: true\n")],
]) {
  test(`the fix "${title}" takes one click, and one undo`, async ({ page }) => {
    await validate(page, broken);
    await button(page, title).click();
    await expectText(page, mended);
    await expect(verdict(page)).toContainText("No problems found");
    await page.keyboard.press("ControlOrMeta+z");
    await expectText(page, broken);
  });
}

test("all safe fixes apply at once, also those that a fix uncovers", async ({ page }) => {
  const broken = `# é🙂\n${pod("      evn: [{name: A, value: 1}]\n      tyt: 'true'\n")}`;
  await validate(page, broken);
  await button(page, "Apply all safe fixes").click();
  await expectText(page, `# é🙂\n${pod('      env: [{name: A, value: "1"}]\n      tty: true\n')}`);
  await button(page, "Undo").click();
  await expectText(page, broken);
});

test("the keyboard reaches a fix, and is never trapped", async ({ page }) => {
  await expect(verdict(page)).toContainText("Nothing to check");
  await button(page, "Share link").focus();
  await page.keyboard.press("Tab");
  await expect(editor(page)).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(editor(page)).not.toBeFocused();

  await validate(page, pod(TYPO));
  await expect(problems(page)).toHaveCount(1);
  await page.keyboard.press("F8");
  await page.keyboard.press("ControlOrMeta+.");
  await expect(verdict(page)).toContainText("would accept");
  await page.keyboard.press("Tab");
  await expect(editor(page)).toBeFocused();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(editor(page)).not.toBeFocused();
});

test("files open as they were saved, and a drop is not taken for a spec", async ({ page }) => {
  const windows = `\ufeff${pod("# é\n", "a").replaceAll("\n", "\r\n")}`;
  await openFiles(page, { "a.yaml": Buffer.from(windows, "utf16le"), "b.yaml": `\ufeff${pod("", "b").trim()}` });
  await expectText(page, `--- # a.yaml\n${pod("# é\n", "a")}--- # b.yaml\n${pod("", "b")}`);
  await expect(verdict(page)).toContainText("would accept both documents");

  await openFiles(page, { "a.gz": Buffer.from([31, 139, 8, 0]) });
  await expect(page.getByRole("alert")).toContainText("a.gz is not a text file");

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "c.yaml"));
    return transfer;
  }, pod(TYPO));
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await expectText(page, pod(TYPO));
  await expect(page).toHaveURL(/kubernetes-1\.34\/validate$/);
});

test("an example replaces the text, until it is undone", async ({ page }) => {
  await validate(page, "# mine");
  await page.getByText("Examples").click();
  await button(page, "CronJob").click();
  await expect(verdict(page)).toContainText("would accept this document");
  await button(page, "Copy").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("kind: CronJob");
  await button(page, "Undo").click();
  await expectText(page, "# mine");
});

test("the text survives other specs and a reload, but not the tab", async ({ page, context }) => {
  await validate(page, pod());
  await page.goto("./#/kubernetes-1.33/validate");
  await expect(verdict(page)).toContainText("Kubernetes 1.33 would accept");
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText("# last");
  await page.reload();
  await expectText(page, pod("# last"));
  const other = await context.newPage();
  await other.goto(VALIDATE);
  await expect(verdict(other)).toContainText("Nothing to check yet");
});

test("a text too large to keep says so", async ({ page }) => {
  await paste(page, pod(`# ${"x".repeat(80)}\n`.repeat(50_000)));
  await expect(page.getByRole("alert")).toContainText("reloading the page will lose it");
  await expect(verdict(page)).toContainText("would accept this document");
});

test("a share link carries the text without its Secret values", async ({ page, context, site }) => {
  const secret = (value) => `${pod("# é\n")}---\napiVersion: v1\nkind: Secret\nmetadata: {name: a}\nstringData:\n  password: ${value}\n`;
  await validate(page, secret("hunter2"));
  await button(page, "Share link").click();
  await expect(page.getByText("Link copied, with Secret values blanked.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const [start, packed] = link.split("?text=1.");
  expect(start).toBe(`${site.url}#/kubernetes-1.34/validate`);
  expect(inflateRawSync(Buffer.from(packed, "base64url")).toString()).toBe(secret('""'));
  await expectText(page, secret("hunter2"));

  const other = await context.newPage();
  await other.goto(link);
  await expectText(other, secret('""'));
  await expect(other).toHaveURL(start);
});

test("a link of the first format still opens, and a bad one loses nothing", async ({ page }) => {
  const text = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: shop # é\n";
  await page.goto(`${VALIDATE}?text=1.SyzIDEstKs7Mz7NSKDPkys7MS7FS8EvMTS0uSExO5cpNLUlMSSxJtOJSUMhLzE21UijOyC9QUFY4vJILAA`);
  await expectText(page, text);
  const bomb = deflateRawSync(Buffer.alloc(20 << 20, "a")).toString("base64url");
  for (const [encoded, message] of [["1.SyzIDEstKs7", "cut short"], ["2.AAAA", "newer version"], [`1.${bomb}`, "16 MB"]]) {
    await page.goto(`${VALIDATE}?text=${encoded}`);
    await expect(page.getByRole("alert")).toContainText(message);
    await expectText(page, text);
  }
});

test("typing over a selection works under the strict policy, and a slash stays in the editor", async ({ page }) => {
  await editor(page).fill("# long\n".repeat(2000) + pod(TYPO));
  await expect(problems(page)).toHaveCount(1);
  await editor(page).fill(pod());
  await expectText(page, pod());
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("# t/?");
  await expectText(page, "# t/?");
});
