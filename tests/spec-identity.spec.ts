// No spec takes another's place unasked: clashes of names, renaming, other tabs, and what the store holds.

import type { Page } from "@playwright/test";
import { field } from "./support/explorer";
import { expect, test } from "./support/fixture";
import { crd, kindLink, validate } from "./support/samples";
import { loaded, openSpecsPage, pick, values } from "./support/specs";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const ownNames = (page: Page) => loaded(page).locator("> li:has(button) .toolbar > code");

async function addValues(page: Page, type: string, answer?: string) {
  await openSpecsPage(page);
  await pick(page, { "values.schema.json": values(type) });
  if (answer) await page.getByRole("dialog").getByRole("button", { name: answer }).click();
  if (answer !== "Cancel") await expect(loaded(page)).toHaveCount(0);
}

async function rename(page: Page, name: string, title: string) {
  await button(page, `Rename ${name}`).click();
  await page.getByLabel("New name").fill(title);
  await page.keyboard.press("Enter");
}

/** The type of `size` in each of these specs, after a reload. */
async function expectKept(page: Page, types: Record<string, string>) {
  await page.reload();
  for (const [name, type] of Object.entries(types)) {
    await page.goto(`${page.url().split("#")[0]}#/${name}/type/values`);
    await expect(field(page, "size")).toContainText(type);
  }
}

/** Writes records as an earlier or a later release would. */
function seed(page: Page, records: { format: number; name: string; text: string }[]) {
  return page.evaluate(async (records) => {
    const opening = indexedDB.open("kindex-specs");
    await new Promise((opened) => (opening.onsuccess = opened));
    const transaction = opening.result.transaction("specs", "readwrite");
    for (const { format, name, text } of records) {
      const bytes = format === 1 ? new TextEncoder().encode(text) : new Blob([text]);
      transaction.objectStore("specs").put({ format, name, files: [{ path: "values.json", bytes }] });
    }
    await new Promise((done) => (transaction.oncomplete = done));
  }, records);
}

test.beforeEach(async ({ page }) => {
  await page.goto("./#/specs");
  await expect(loaded(page)).toBeVisible();
});

test("a second file of one name is kept beside the first, replaces it or is dropped, as the user says", async ({ page }) => {
  await addValues(page, "integer");
  await addValues(page, "string", "Cancel");
  await pick(page, { "values.schema.json": values("string") });
  await expect(button(page, "Keep both")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await addValues(page, "boolean", "Keep both");
  await expect(page).toHaveURL(/#\/values-2$/);
  await expectKept(page, { values: "integer", "values-2": "boolean" });
  await addValues(page, "string", "Replace");
  await expectKept(page, { values: "string", "values-2": "boolean" });
  await openSpecsPage(page);
  await expect(ownNames(page)).toHaveText(["values", "values-2"]);
});

test("files of one name that are given together all arrive", async ({ page }) => {
  const file = (type: string) => ({ name: "values.schema.json", mimeType: "", buffer: Buffer.from(values(type)) });
  await page.getByLabel("Choose files").setInputFiles([file("integer"), file("boolean")]);
  await expect(page).toHaveURL(/#\/values\+values-2$/);
  await expectKept(page, { values: "integer", "values-2": "boolean" });
});

test("a renamed spec keeps its old links, which no later spec takes over", async ({ page }) => {
  await addValues(page, "integer");
  await openSpecsPage(page);
  await rename(page, "values", "Kubernetes 1.34");
  await expect(page.getByRole("alert")).toHaveText("Another spec is named kubernetes-1.34.");
  await rename(page, "values", "Web chart");
  await expect(page).toHaveURL(/#\/web-chart\/specs$/);
  await expect(button(page, "Rename web-chart")).toBeFocused();
  await addValues(page, "boolean");
  await expectKept(page, { "web-chart": "integer", "values-2": "boolean", values: "integer" });
  await expect(page.getByTitle("Choose specs")).toHaveText("Web chart");
  await page.goto("./#/compare/values/values-2");
  await expect(page.getByRole("combobox", { name: "Old" })).toHaveValue("web-chart");
});

test("other tabs follow an addition, a replacement, a new name and a removal", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto("./#/values/validate");
  await expect(other.getByRole("alert")).toContainText("no spec named");
  await addValues(page, "integer");
  const problems = await validate(other, "size: text");
  await expect(problems).toContainText("whole number");
  await addValues(page, "boolean", "Replace");
  await expect(problems).toContainText("true or false");
  await expect(other.getByRole("alert")).toContainText("values was replaced in another tab");
  await openSpecsPage(page);
  await rename(page, "values", "web");
  await expect(other.getByTitle("Choose specs")).toHaveText("web");
  await expect(problems).toContainText("true or false");
  await button(page, "Remove web").click();
  await expect(loaded(page)).toBeFocused();
  await expect(other.getByRole("main").getByRole("alert")).toContainText("no spec named");
});

test("tabs that add at the same moment lose nothing", async ({ page, context }) => {
  const types = ["integer", "boolean", "string"];
  const tabs = [page, await context.newPage(), await context.newPage()];
  for (const [index, tab] of tabs.entries()) {
    await tab.goto("./#/specs");
    await tab.getByLabel("Text of a spec").fill(values(types[index]));
  }
  // An open transaction holds every tab at its listing, so all choose their name from the same one.
  await page.evaluate(async () => {
    const opening = indexedDB.open("kindex-specs");
    await new Promise((opened) => (opening.onsuccess = opened));
    const store = opening.result.transaction("specs", "readwrite").objectStore("specs");
    const hold = () => (store.count().onsuccess = () => "released" in window || hold());
    hold();
  });
  for (const tab of tabs) await button(tab, "Load text").click();
  for (const tab of tabs) await expect(tab.getByText("Importing pasted")).toBeVisible();
  await page.evaluate("window.released = true");
  for (const [index, tab] of tabs.entries()) {
    await expect(tab).toHaveURL(/#\/pasted(-\d)?$/);
    await tab.reload();
    await tab.getByRole("link", { name: "pasted", exact: true }).first().click();
    await expect(field(tab, "size")).toContainText(types[index]);
  }
  await openSpecsPage(page);
  await expect(ownNames(page)).toHaveCount(3);
});

test("linked specs of one name stand beside the kept one, and removing them leaves it", async ({ page, site }) => {
  await addValues(page, "integer");
  site.files.set("a/values.schema.json", values("boolean")).set("b/values.schema.json", values("string"));
  await page.goto("./?spec=a/values.schema.json&spec=b/values.schema.json");
  await expectKept(page, { values: "boolean", "values-2": "string", "values-3": "integer" });
  await openSpecsPage(page);
  await button(page, "Remove values").click();
  await button(page, "Remove values-2").click();
  await expect(ownNames(page)).toHaveText(["values-3"]);
  await page.goto("./");
  await expectKept(page, { values: "integer" });
});

test("no file hides a built-in release, whether it is picked, linked or kept from before", async ({ page, site }) => {
  await pick(page, { "kubernetes-1.34.json": crd("Widget") });
  await expect(page).toHaveURL(/#\/kubernetes-1.34\+kubernetes-1.34-2\//);
  await expect(page.getByRole("alert")).toContainText("so this one is kubernetes-1.34-2");
  await seed(page, [{ format: 2, name: "kubernetes-1.33", text: crd("Relic") }]);
  site.files.set("kubernetes-1.32.json", crd("Gadget"));
  for (const [release, kind] of [["1.32", "Gadget"], ["1.33", "Relic"], ["1.34", "Widget"]]) {
    await page.goto(`./?spec=kubernetes-1.32.json#/kubernetes-${release}+kubernetes-${release}-2`);
    await expect(kindLink(page, kind)).toBeVisible();
    await expect(kindLink(page, "Deployment")).toBeVisible();
  }
});

test("records of formats 1 and 2 are read and renamed, and one of a later format is left alone", async ({ page }) => {
  await seed(page, [
    { format: 1, name: "first", text: values("integer") },
    { format: 2, name: "second", text: values("boolean") },
    { format: 99, name: "values", text: "" },
  ]);
  await expectKept(page, { first: "integer", second: "boolean" });
  await expect(page.getByRole("alert")).toContainText("values could not be loaded: a newer version");
  await addValues(page, "string");
  await openSpecsPage(page);
  for (const [name, title] of [["first", "one"], ["second", "two"]]) {
    await rename(page, name, title);
    await expect(button(page, `Rename ${title}`)).toBeVisible();
  }
  await expectKept(page, { one: "integer", two: "boolean", "values-2": "string" });
  await expect(page.getByRole("alert")).toContainText("a newer version");
});

test("a large spec is kept in small records with no Blob, and a failed write leaves the earlier one", async ({ page }) => {
  await page.evaluate(() => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (record) {
      const held = [record, ...(record.files ?? [])].flatMap(({ bytes }) => bytes ?? []);
      if (held.some((bytes) => bytes instanceof Blob || bytes.buffer.byteLength > 2 ** 20)) throw new Error("Too large.");
      if ("full" in window && record.name[2] > 0) throw new DOMException("Refused.", "QuotaExceededError");
      return put.call(this, record);
    };
  });
  const large = (type: string) => ({ "values.json": `{${" ".repeat(3_000_000)}${values(type).slice(1)}` });
  await pick(page, large("integer"));
  await expect(page).toHaveURL(/#\/values$/);
  await page.evaluate("window.full = true");
  await openSpecsPage(page);
  await pick(page, large("boolean"));
  await button(page, "Replace").click();
  await expect(page.getByRole("alert")).toContainText("the earlier one will be back after a reload");
  await expectKept(page, { values: "integer" });
});
