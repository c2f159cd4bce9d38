// Checks the built program on real third-party specs: each loads whole, and judges a manifest of its kinds.
//
//   node tests/check-shared-specs.mjs KINDEX SHARED

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import process from "node:process";
import { test } from "node:test";

const [program, shared] = process.argv.slice(2);

const COUNTS = {
  "argo-cd-3.5.swagger.json.gz": { types: 270, operations: 106, kinds: [] },
  "kubernetes-1.29.typescript.txt": { types: 577, operations: 0 },
  "kubernetes-1.35.swagger.json.gz": { types: 735 },
  "kubernetes-1.36.swagger.json.gz": { types: 771, operations: 1123 },
  "kubernetes-2017.swagger.txt": { types: 275, operations: 568 },
  "kubevirt-1.9.swagger.json.gz": { types: 426 },
  "kubevirt-pool.swaggerdoc.txt": { types: 6 },
  "kubevirt-v1alpha3.swagger.txt": { types: 144, operations: 68 },
  "openshift-installer.fabric8.txt": { types: 96 },
};

// A manifest in tests/manifests, a spec that accepts it, further arguments, and an edit of one line that breaks it.
const MANIFESTS = [
  ["virtual-machine", "specs/kubevirt-1.9.swagger.json.gz", [], ["cores: 2", "cores: two"]],
  ["virtual-machine-v1alpha3", "specs/kubevirt-v1alpha3.swagger.txt", [], ["bus: virtio", "buss: virtio"]],
  ["install-config", "specs/openshift-installer.fabric8.txt", ["--type", "InstallConfig"], ["replicas: 3", "replicas: all"]],
  ["install-config", "conformance/crds/openshift-install-config.yaml", ["--type", "InstallConfig"], ["region:", "regoin:"]],
  ["deployment-2017", "specs/kubernetes-2017.swagger.txt", [], ["containerPort: 80", "containerPort: http"]],
  ["flow-schema", "specs/kubernetes-1.29.typescript.txt", [], ["matchingPrecedence:", "matchPrecedence:"]],
];

// The custom kinds whose example is refused or says "Fill in", as `FILE APIVERSION/KIND`.
const KNOWN_EXAMPLE_FAILURES = [];

function kindex(args, input) {
  const { status, stdout, stderr } = spawnSync(program, [...args, "--output", "json"], { input, encoding: "utf8" });
  assert.ok(status === 0 || status === 1, stderr);
  return JSON.parse(stdout);
}

function loadsWhole(file) {
  const [spec] = kindex(["info", "--spec", file]).specs;
  assert.deepEqual(spec.problems, []);
  return spec;
}

for (const name of readdirSync(path.join(shared, "specs")).filter((name) => name !== "README.md")) {
  test(`${name} has its counts`, () => {
    const spec = loadsWhole(path.join(shared, "specs", name));
    for (const [key, count] of Object.entries(COUNTS[name] ?? {})) assert.deepEqual(spec[key], count, key);
  });
}

for (const name of readdirSync(path.join(shared, "conformance/crds"))) {
  test(`${name} loads`, () => assert.ok(loadsWhole(path.join(shared, "conformance/crds", name)).kinds.length > 0));
}

test("the example of each custom kind is accepted as it is", () => {
  const failures = readdirSync(path.join(shared, "conformance/crds")).flatMap((name) => {
    const spec = path.join(shared, "conformance/crds", name);
    const kinds = loadsWhole(spec).kinds.filter(({ served }) => served).map(({ apiVersion, kind }) => `${apiVersion}/${kind}`);
    const fails = (kind) => {
      const example = execFileSync(program, ["example", "--spec", spec, kind], { encoding: "utf8", stdio: "pipe" });
      return example.includes("# Fill in") || kindex(["validate", "--spec", spec, "-"], example).results[0].status !== "valid";
    };
    return kinds.filter(fails).map((kind) => `${name} ${kind}`);
  });
  assert.deepEqual(failures, KNOWN_EXAMPLE_FAILURES);
});

for (const [name, spec, args, [right, wrong]] of MANIFESTS) {
  test(`${spec} judges ${name}`, () => {
    const good = readFileSync(new URL(`manifests/${name}.yaml`, import.meta.url), "utf8");
    const judge = (text) => kindex(["validate", "--spec", path.join(shared, spec), ...args, "-"], text).results[0];
    const errorLines = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error").map(({ line }) => line);
    const accepted = judge(good);
    assert.deepEqual([accepted.status, accepted.diagnostics], ["valid", []]);
    assert.ok(errorLines(judge(good.replace(right, wrong))).includes(good.split(right)[0].split("\n").length));
  });
}

test("the diff of 1.35 and 1.36 has its counts", () => {
  const { changes } = kindex(["diff", ...[35, 36].map((minor) => path.join(shared, `specs/kubernetes-1.${minor}.swagger.json.gz`))]);
  const types = (verb) => changes.filter(({ change, field }) => change === verb && field === null).length;
  assert.deepEqual([types("added"), types("removed")], [45, 9]);
  const { change, breaking } = changes.find(({ type, field }) => type.endsWith(".PodSpec") && field === "workloadRef");
  assert.deepEqual([change, breaking], ["removed", true]);
});
