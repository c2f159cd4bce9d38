// The validator's parts, by role.

import { type Page, expect } from "@playwright/test";

export const VALIDATE = "./#/kubernetes-1.34/validate";

export const editor = (page: Page) => page.getByRole("textbox", { name: "Manifest" });
export const verdict = (page: Page) => page.getByRole("status");
export const problems = (page: Page) => page.getByRole("list", { name: "Problems" }).getByRole("listitem");
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** For a text short enough to be on screen whole. */
export async function expectText(page: Page, text: string) {
  await expect.poll(async () => (await editor(page).locator(".cm-line").allTextContents()).join("\n")).toBe(text);
}

export async function openFiles(page: Page, files: Record<string, string | Buffer>) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open files").click();
  const given = Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) }));
  await (await chooser).setFiles(given);
}

export async function paste(page: Page, text: string) {
  await editor(page).click();
  await pasteAtCursor(page, text);
}

export async function pasteAtCursor(page: Page, text: string) {
  await editor(page).evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export const pod = (container = "", name = "web") =>
  `apiVersion: v1\nkind: Pod\nmetadata:\n  name: ${name}\nspec:\n  containers:\n    - name: web\n      image: nginx\n${container}`;

export const TYPO = "      imagePullPolcy: Always\n";
