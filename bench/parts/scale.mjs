// Ten times the size, against a tenth of it, and the tab's memory over a long visit.

import { crowdedCrds, manifests, paste, spec } from "../inputs.mjs";
import { medians, timeCommand } from "../measure.mjs";
import { megabytes, notingScripts } from "../memory.mjs";
import { figure } from "../report.mjs";
import { withHost } from "../server.mjs";
import { CORE_KINDS, heading, verdict, withTab } from "../tab.mjs";
import { read, work, write } from "../workspace.mjs";

const MOST = 12;
const RELEASE = "index.html#/kubernetes-1.34";
const WORKLOADS = ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"];

export async function scale(report, runs) {
  const compare = async (name, measure) => {
    const pair = [await measure(1), await measure(10)];
    report.growth(name, pair[0].ms, pair[1].ms, " ms", MOST);
    return pair;
  };
  await compare("`kindex info`, a 40 MB spec", (size) => timeCommand(["info", "--spec", write(`spec-${size}.json`, spec(size))], runs));
  const [few, many] = await compare("`kindex validate`, 100,000 manifests", (size) =>
    timeCommand(["validate", "--no-config", write(`manifests-${size}.yaml`, manifests(size))], runs, { status: 1 }),
  );
  report.growth("Its peak memory", few.megabytes, many.megabytes, " MB");
  const each = figure(((many.megabytes - few.megabytes) * 1e6) / 90_000, " bytes");
  report.note(`The command line's memory grows by ${each} an object, findings included.`);

  const [, imported] = await compare("`?spec=`, a 40 MB spec", (size) =>
    withHost(work("bare"), { "k8s.json": read(`spec-${size}.json`) }, (host) =>
      medians(runs, () => withTab((tab) => tab.load(`${host.url}index.html?spec=k8s.json`, CORE_KINDS))),
    ),
  );
  report.flow("Load a 40 MB spec by `?spec=`", imported, { interaction: false });

  const flows = await withHost(work("layered"), { "crowd.yaml": crowdedCrds() }, (host) =>
    medians(runs, async () => ({ ...(await withTab((tab) => keep(tab, host))), ...(await withTab((tab) => crowd(tab, host))) })),
  );
  report.flows(flows);

  await withHost(work("layered"), notingScripts("layered"), async (host) => {
    const inEditor = (use) =>
      withTab(async (tab) => {
        await tab.load(`${host.url}${RELEASE}/validate`, verdict("Nothing to check"));
        return use(tab);
      });
    const [, pasted] = await compare("A 50,000-line paste", (size) =>
      medians(runs, () => inEditor((tab) => tab.paste(paste(5000 * size), verdict("would reject")))),
    );
    report.flow("Paste 50,000 lines", pasted, { interaction: false });
    await inEditor(async (tab) => {
      await tab.paste(paste(5000), verdict("would reject"));
      await watchMemory(report, "edits", tab, edit);
      await watchMemory(report, "navigations", tab, navigate);
    });
  });
}

async function keep(tab, host) {
  await tab.load(`${host.url}index.html#/specs`, heading("Specs"));
  const pick = () => tab.page.getByLabel("Choose files").setInputFiles(work("spec-10.json"));
  const picked = await tab.step(pick, CORE_KINDS);
  const url = tab.page.url();
  await tab.page.goto("about:blank");
  return { "Load a 40 MB file from the disk, and keep it": picked, "Load it at the next visit": await tab.load(url, CORE_KINDS) };
}

async function crowd(tab, host) {
  const layers = "#/kubernetes-1.34+crowd";
  const kind = `${layers}/kind/example.com/v1/Crowd0`;
  const detail = (text) => ({ selector: "aside h2", text });
  return {
    "Load 2,000 CRDs": await tab.load(`${host.url}index.html?spec=crowd.yaml${layers}`, CORE_KINDS),
    "The last of 5,000 fields": await tab.open(`${kind}/spec.field4999`, detail("field4999")),
    "A field with 5,000 allowed values": await tab.open(`${kind}/spec.choice`, detail("choice")),
    "The full example of that kind": await tab.open(`${kind}?tab=example&example=full`, { selector: "[role=tabpanel] pre", text: "field4999" }),
  };
}

/** Memory has stopped growing when a second thousand steps add under 2%, which leaves room for compiled code. */
async function watchMemory(report, name, tab, step) {
  const sizes = [];
  for (let count = 1; count <= 2000; count++) {
    await step(tab.page, count);
    if (count % 1000 === 0) sizes.push(await megabytes(tab.page));
  }
  const growth = 100 * Math.max(0, sizes[1] / sizes[0] - 1);
  report.limit(`Growth of the tab's ${figure(sizes[0], " MB")} from 1,000 to 2,000 ${name}`, growth, "%", { must: 2 });
}

/** Types a comment and deletes it again, and waits for each verdict. */
async function edit(page, count) {
  await page.keyboard.press(count % 20 > 0 && count % 20 <= 10 ? "#" : "Backspace");
  await page.evaluate((wanted) => window.bench.painted(wanted), verdict("would reject"));
}

function navigate(page, count) {
  const kind = WORKLOADS[count % WORKLOADS.length];
  const place = ["", "/spec.template.spec.containers.image", "?tab=graph", "?tab=used-by", "?tab=example"][count % 5];
  const go = ([route, wanted]) => ((location.hash = route), window.bench.painted(wanted));
  return page.evaluate(go, [`#/kubernetes-1.34/kind/apps/v1/${kind}${place}`, heading(kind)]);
}
