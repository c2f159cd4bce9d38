// Steps on the Specs page.

import type { Page } from "@playwright/test";

export const loaded = (page: Page) => page.getByRole("list", { name: "Loaded specs" });
export const openSpecsPage = (page: Page) => page.getByRole("link", { name: "Specs", exact: true }).click();

/** A chart's values.schema.json, whose `size` has this type. */
export const values = (type: string) => JSON.stringify({ type: "object", properties: { size: { type } } });

export async function pick(page: Page, files: Record<string, string | Buffer>) {
  const given = Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) }));
  await page.getByLabel("Choose files").setInputFiles(given);
}
