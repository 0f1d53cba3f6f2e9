// The playground and the widget in Chromium, by the wall clock. Prints the tables of `cargo xtask bench page`.

import type { TestContext } from "node:test";
import { gzipSync } from "node:zlib";
import { closeBrowsers } from "../tests/browser/support/browsers";
import { fragment } from "../tests/browser/support/files";
import { DIAGNOSTICS, LINKER, MOD, pane, SOURCE, SPIRV, Tab } from "../tests/browser/support/tab";
import { Host } from "../tests/browser/support/widget";
import { type Input, percentile, readUnit, repeat, request, rounds } from "./request";
import { readStopwatch, type Sign, startStopwatch, timeInput } from "./stopwatch";

const KEYS_IN_A_ROUND = 20;
const WARM_UP_KEYS = 10;
const FIRST_OUTPUT: Sign = [`${SPIRV} .cm-content`, "OpCapability"];

const { inputs, units, errors } = request as { inputs: Input[]; units: string[]; errors: string };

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
  const prepare = new Function(`(${startStopwatch})(${JSON.stringify([sign])})`) as () => void;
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

async function download(scope: TestContext): Promise<void> {
  // The service worker fetches the rest of the site for offline use, after the first result.
  const prepare = () => Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
  const { site } = await Tab.open(scope, "", { prepare });
  const files = new Map(site.served.map(({ path, body }) => [path.replace(/.*\//, ""), body]));
  const sizes = [...files].map(([name, body]) => [name, gzipSync(body, { level: 9 }).length] as const);
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  for (const [name, bytes] of [...sizes, ["all", total] as const]) {
    console.log(`| ${name} | ${(bytes / 1000).toFixed(0)} KB |`);
  }
}

try {
  heading("Download until the first result", "file", "gzipped");
  await scoped(download);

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
