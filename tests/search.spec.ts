import { DEPLOYMENT, heading, searchBox, selectedField } from "./support/explorer";
import { expect, test } from "./support/fixture";

test("a short name and Enter lead to the kind", async ({ page }) => {
  await page.goto("./");
  await expect(heading(page)).toBeVisible();
  await page.keyboard.press("/");
  await page.keyboard.type("cm");
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText("ConfigMap");
  await expect(page.getByRole("listbox")).toBeHidden();
});

test("words narrow to a field's full path, with the matches marked", async ({ page }) => {
  await page.goto("./");
  await searchBox(page).fill("deploy liveness");
  const first = page.getByRole("option").first();
  await expect(first).toContainText("spec.template.spec.containers[].livenessProbe");
  await expect(first.locator("mark")).toHaveText(["Deploy", "liveness"]);
  await first.click();
  await expect(selectedField(page)).toHaveAccessibleName("livenessProbe");
  await expect(selectedField(page)).toBeFocused();
});

test("descriptions are searched once they have arrived", async ({ page }) => {
  await page.goto("./");
  await searchBox(page).fill("opportunity to shut down");
  await expect(page.getByRole("group", { name: "In descriptions" }).getByRole("option").first()).toBeVisible();
});

test("it follows the combobox pattern", async ({ page }) => {
  await page.goto(DEPLOYMENT);
  await expect(heading(page)).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await expect(searchBox(page)).toHaveAttribute("aria-expanded", "false");
  await page.keyboard.type("probe");
  await expect(searchBox(page)).toHaveAttribute("aria-expanded", "true");
  await page.keyboard.press("ArrowDown");
  const second = page.getByRole("option").nth(1);
  await expect(second).toHaveAttribute("aria-selected", "true");
  await expect(searchBox(page)).toHaveAttribute("aria-activedescendant", (await second.getAttribute("id"))!);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("listbox")).toBeHidden();
  await expect(searchBox(page)).toHaveValue("probe");
  await searchBox(page).fill("qqqzzz");
  await expect(page.getByText("Nothing matches “qqqzzz”.")).toBeVisible();
});
