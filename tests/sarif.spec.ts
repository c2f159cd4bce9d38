import { readFile } from "node:fs/promises";
import path from "node:path";
import { expect, test } from "@playwright/test";
import Ajv from "ajv";
import { checkout, program, run } from "./support/program";

const packaged = async (file) => JSON.parse(await readFile(path.join(checkout, "node_modules", file), "utf8"));

test("SARIF output passes its schema, with findings and without", async () => {
  const ajv = new Ajv({ format: "full", schemaId: "auto" });
  ajv.addMetaSchema(await packaged("ajv/lib/refs/json-schema-draft-04.json"));
  const conforms = ajv.compile(await packaged("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
  const sarif = async (manifest) => {
    const running = run(program, ["validate", "--no-config", "--output", "sarif", "-"]);
    running.child.stdin.end(manifest);
    const log = JSON.parse((await running.catch((failure) => failure)).stdout);
    expect(conforms(log), JSON.stringify(conforms.errors)).toBe(true);
    return log.runs[0];
  };
  const start = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n";
  expect((await sarif(start)).results).toEqual([]);

  const { results, tool } = await sarif(`${start}  name: b\nimmutible: true\n---\na: [\n`);
  const found = results.map((it) => [it.level, it.ruleId, it.locations[0].physicalLocation.region.startLine]);
  expect(found).toEqual([
    ["warning", "repeated-key", 5],
    ["error", "unknown-field", 6],
    ["error", "yaml-syntax", 8],
  ]);
  expect(tool.driver.rules.map((rule) => rule.id)).toEqual(["repeated-key", "unknown-field", "yaml-syntax"]);
});
