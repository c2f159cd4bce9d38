// Larger inputs, made from the shared ones.

import { readFileSync } from "node:fs";
import { read, shared } from "./workspace.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The load, `copies` times. Each copy has its own namespaces, so that no object repeats. */
export function manifests(copies) {
  const load = read("load/10k.yaml");
  return times(copies, (copy) => load.replace(/^ {2}namespa?ce: \w+/gm, `$&-${copy}`)).join("---\n");
}

/** The load's first documents, up to about this many lines. */
export function paste(lines) {
  const start = read("load/10k.yaml").split("\n", lines).join("\n");
  return start.slice(0, start.lastIndexOf("---\n"));
}

/** Kubernetes 1.36 and further copies, each with its own names, groups, paths and descriptions. */
export function spec(copies) {
  const text = read("k8s.json");
  const whole = JSON.parse(text);
  for (let copy = 1; copy < copies; copy++) {
    const own = (key, value) => {
      if (typeof value !== "string") return value;
      return { group: `${value || "core"}.copy${copy}`, operationId: value + copy, description: `${value} ${copy}` }[key] ?? value;
    };
    const { definitions, paths } = JSON.parse(text.replace(/(["/])io\.k8s\./g, `$1copy${copy}.`), own);
    Object.assign(whole.definitions, definitions);
    for (const [path, item] of Object.entries(paths)) whole.paths[`/copy${copy}${path}`] = item;
  }
  return JSON.stringify(whole, null, 2);
}

/** The corpus's real HTTPRoutes, whose CRD has CEL rules at every level, repeated under new names. */
export function routes(count) {
  const cases = readFileSync(shared("conformance/real.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const found = cases.filter(({ accepted, yaml }) => accepted && /^kind: HTTPRoute$/m.test(yaml));
  return times(count, (index) => found[index % found.length].yaml.replace(/^ {2}name: .*/m, `  name: route-${index}`)).join("\n---\n");
}

/** Shapes that the shared specs lack: 2,000 kinds in one group, and the first with 5,000 fields and as many allowed values. */
export function crowdedCrds() {
  const field = (index) => [`field${index}`, { type: "string", description: `The setting of number ${index}.` }];
  const choice = { type: "string", enum: times(5000, (index) => `value${index}`) };
  const definition = (index) => {
    const fields = index === 0 ? [["choice", choice], ...times(5000, field)] : [field(index)];
    const spec = { type: "object", properties: Object.fromEntries(fields) };
    const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object", properties: { spec } } } }];
    const names = { kind: `Crowd${index}`, plural: `crowds${index}` };
    return { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", spec: { group: "example.com", scope: "Cluster", names, versions } };
  };
  return times(2000, (index) => JSON.stringify(definition(index))).join("\n---\n");
}
