// Routes and locators for the tests of the explorer.

import type { Locator, Page } from "@playwright/test";

export const RELEASE = "./#/kubernetes-1.34";
export const DEPLOYMENT = `${RELEASE}/kind/apps/v1/Deployment`;
export const CONTAINER = `${DEPLOYMENT}/spec.template.spec.containers`;

export const ZOO = "tests/specs/zoo.openapi.yaml";
export const KILNS = "tests/specs/kilns.crd.yaml";

export const field = (scope: Page | Locator, name: string) => scope.getByRole("treeitem", { name, exact: true });
export const fieldName = (scope: Page | Locator, name: string) => field(scope, name).getByText(name, { exact: true });
export const selectedField = (scope: Page | Locator) => scope.getByRole("treeitem", { selected: true });
export const heading = (scope: Page | Locator) => scope.getByRole("heading", { level: 1 });
export const details = (page: Page) => page.getByRole("complementary", { name: "Details" });
export const sidebar = (scope: Page | Locator) => scope.getByRole("navigation", { name: "Contents" });
export const searchBox = (scope: Page | Locator) => scope.getByRole("combobox", { name: "Search" });
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());
