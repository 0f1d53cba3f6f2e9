// The playground and the widget in Chromium, by the wall clock. Prints the tables of `cargo xtask bench page`.

import type { TestContext } from "node:test";
import { gzipSync } from "node:zlib";
import { closeBrowsers } from "../tests/browser/support/browsers";
import { fragment } from "../tests/browser/support/files";
import {
  DIAGNOSTICS,
  LINKER,
  MOD,
  pane,
  SOURCE,
  SPIRV,
  Tab,
  withoutServiceWorker,
} from "../tests/browser/support/tab";
import { Host } from "../tests/browser/support/widget";
import { type Input, percentile, readUnit, repeat, request, rounds } from "./request";
import { readStopwatch, type Sign, startStopwatch, timeInput } from "./stopwatch";

const KEYS_IN_A_ROUND = 20;
const WARM_UP_KEYS = 10;
const FIRST_OUTPUT: Sign = [`${SPIRV} .cm-content`, "OpCapability"];

const { inputs, units, errors, kernel, shader } = request as {
  inputs: Input[];
  units: string[];
  errors: string;
  kernel: string;
  shader: string;
};

function heading(title: string, ...columns: string[]): void {
  console.log(`\n### ${title}\n\n| ${columns.join(" | ")} |\n|---|${"--:|".repeat(columns.length - 1)}`);
}

function row(label: string, ...times: number[]): void {
  console.log(`| ${[label, ...times.map((time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`)].join(" | ")} |`);
}

/** The tests' helpers ask nothing of a test but to clean up after it. */
async function scoped<Value>(work: (scope: TestContext) => Promise<Value>): Promise<Value> {
  const cleanUps: (() => unknown)[] = [];
  try {
    return await work({ after: (cleanUp: () => unknown) => void cleanUps.push(cleanUp) } as TestContext);
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

function linkTo(...paths: string[]): string {
  return fragment({ units: paths.map(readUnit) });
}

/** The percentile of each column. */
function percentiles(rows: number[][], share: number): number[] {
  const column = (index: number) => rows.map((times) => times[index] ?? Number.NaN);
  return (rows[0] ?? []).map((_, index) => percentile(column(index), share));
}

/** The medians of rounds that each start with a new browser profile. */
async function freshly(measure: (scope: TestContext) => Promise<number[]>): Promise<number[]> {
  return percentiles(await repeat(rounds, () => scoped(measure)), 0.5);
}

/** Types into a kernel's name, so that every key changes the output. */
async function keystrokes(scope: TestContext, input: Input): Promise<void> {
  const tab = await Tab.open(scope, linkTo(input.edited));
  await tab.clickWord(SOURCE, /@typed/, "d(");
  let name = "typed";
  const press = async () => {
    const digit = String(name.length % 10);
    name += digit;
    await tab.settled();
    const signs = [SPIRV, SOURCE].map((region): Sign => [`${region} .cm-content`, name]);
    return timeInput(tab.page, () => tab.page.keyboard.type(digit), ...signs);
  };
  await repeat(WARM_UP_KEYS, press);
  const times = await repeat(rounds * KEYS_IN_A_ROUND, press);
  row(input.label, ...percentiles(times, 0.5).slice(0, 1), ...percentiles(times, 0.95));
}

/** Opens a link, and gives the time from the start of the navigation to the sign. */
async function open(scope: TestContext, link: string, sign: Sign): Promise<[Tab, number[]]> {
  // `prepare` is sent to the page as text, so the sign has to be in that text.
  const prepare = new Function(
    `(${withoutServiceWorker})(); (${startStopwatch})(${JSON.stringify([sign])})`,
  ) as () => void;
  const tab = await Tab.open(scope, link, { prepare });
  return [tab, await readStopwatch(tab.page)];
}

async function features(scope: TestContext, input: Input): Promise<number[]> {
  const [tab, times] = await open(scope, linkTo(input.edited), FIRST_OUTPUT);
  const time = async (act: () => Promise<void>, sign: Sign) => {
    await tab.settled();
    times.push(...(await timeInput(tab.page, act, sign)));
  };
  await tab.clickWord(SOURCE, /@typed/, "%out");
  // The key skips the rest that a pointer must take before a hover opens.
  await time(() => tab.press(`${MOD}+i`), [".hover", "ptr"]);
  await tab.press("Escape");
  await time(() => tab.click("Passes"), [pane("Passes"), "changed the IR"]);
  await time(() => tab.click("Share"), ["input[aria-label=Link]", "#v1"]);
  return times;
}

async function widgetStart(scope: TestContext, input: Input): Promise<number[]> {
  const host = await Host.start(scope);
  await host.page.evaluateOnNewDocument(() => {
    const stopwatch = new Promise((resolve) =>
      addEventListener("result", () => resolve([performance.now()])),
    );
    Object.assign(window, { stopwatch });
  });
  const code = readUnit(input.path).text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  await host.show(`<spv-lab><pre><code>${code}</code></pre></spv-lab>`);
  return readStopwatch(host.page);
}

/** The gzipped size of each file, but for those that the page asked for only after its first result. */
async function download(scope: TestContext, link: string): Promise<Map<string, number>> {
  const [tab, [shown = 0]] = await open(scope, link, FIRST_OUTPUT);
  // A request has no entry until it has ended.
  await tab.page.waitForFunction(() =>
    ["compiler-rest", "commands"].every((file) =>
      performance.getEntriesByType("resource").some(({ name }) => name.includes(file)),
    ),
  );
  const requests = await tab.page.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name, startTime }) => ({ name, startTime })),
  );
  const sizes = new Map<string, number>();
  for (const { path, body } of tab.site.served) {
    const starts = requests.filter(({ name }) => name.includes(path)).map(({ startTime }) => startTime);
    if (starts.length > 0 && Math.min(...starts) > shown) continue;
    sizes.set(path.replace(/.*\//, ""), gzipSync(body, { level: 9 }).length);
  }
  return sizes;
}

async function downloads(links: Record<string, string>): Promise<void> {
  heading("Download until the first result, gzipped", "file", ...Object.keys(links));
  const columns: Map<string, number>[] = [];
  for (const link of Object.values(links)) columns.push(await scoped((scope) => download(scope, link)));
  const files = new Set(columns.flatMap((sizes) => [...sizes.keys()]));
  for (const sizes of columns)
    sizes.set(
      "all",
      [...sizes.values()].reduce((sum, bytes) => sum + bytes),
    );
  for (const file of [...files, "all"]) {
    const cells = columns
      .map((sizes) => sizes.get(file))
      .map((bytes) => (bytes ? `${Math.round(bytes / 1000)} KB` : ""));
    console.log(`| ${[file, ...cells].join(" | ")} |`);
  }
}

try {
  await downloads({
    "the landing page": "",
    "a link to a kernel": linkTo(kernel),
    "a link to a shader": linkTo(shader),
  });

  heading("Keystrokes", "input", "output, median", "output, 95th percentile", "source, 95th percentile");
  for (const input of inputs) await scoped((scope) => keystrokes(scope, input));

  const columns = ["opening a permalink", "hover", "pass view", "making a permalink", "a widget's start"];
  heading("The page's features", "input", ...columns);
  for (const input of inputs) {
    const inPlayground = await freshly((scope) => features(scope, input));
    row(input.label, ...inPlayground, ...(await freshly((scope) => widgetStart(scope, input))));
  }

  heading("Many units and many errors in the page", "opening a permalink with", "time");
  const jobs: [string, string, Sign][] = [
    [
      `${units.length} units, to the linked module`,
      linkTo(...units),
      [`${LINKER} .cm-content`, "OpCapability"],
    ],
    ["the module of errors, to its diagnostics", linkTo(errors), [DIAGNOSTICS, "%y"]],
  ];
  for (const [label, link, sign] of jobs) {
    row(label, ...(await freshly(async (scope) => (await open(scope, link, sign))[1])));
  }
} finally {
  await closeBrowsers();
}
