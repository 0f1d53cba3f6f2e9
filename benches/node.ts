// The JavaScript API, warm, by processor time. Prints milliseconds as JSON for `cargo xtask bench node`.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import type { Result, Unit, Workspace } from "../web/npm/src/types";
import { type Input, percentile, readUnit, repeat, request, rounds } from "./request";

/** V8 optimises a wasm function only after it has run for a while. */
const WARM_UP_MILLISECONDS = 1500;

interface Api {
  translate(input: Unit): Promise<Result>;
  link(inputs: Unit[]): Promise<Result>;
  diff(left: Unit, right: Unit): Promise<Result>;
  makePermalink(base: string, workspace: Workspace): Promise<string>;
  readPermalink(link: string): Promise<Workspace>;
}

const api: Api = await import(pathToFileURL("web/npm/dist/index.js").href);

function unitAt(path: string): Unit {
  const { name, text } = readUnit(path);
  return { name, contents: text };
}

async function processorTime(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

async function warm(work: () => Promise<unknown>): Promise<number> {
  for (let spent = 0; spent < WARM_UP_MILLISECONDS; ) spent += await processorTime(work);
  return percentile(await repeat(rounds, () => processorTime(work)), 0.5);
}

function warmWithVerdict(ok: boolean, work: () => Promise<Result>): Promise<number> {
  return warm(async () => assert.equal((await work()).ok, ok));
}

async function everyCall(input: Input): Promise<Record<string, number>> {
  const [unit, edited] = [unitAt(input.path), unitAt(input.edited)];
  const share = () => api.makePermalink("http://localhost/", { units: [unit] });
  const link = await share();
  return {
    translate: await warmWithVerdict(true, () => api.translate(unit)),
    diff: await warmWithVerdict(true, () => api.diff(unit, edited)),
    share: await warm(share),
    open: await warm(() => api.readPermalink(link)),
  };
}

function measure(job: { unit: Input } | { units: string[] } | { errors: string }): Promise<unknown> {
  if ("unit" in job) return everyCall(job.unit);
  if ("units" in job) {
    const units = job.units.map(unitAt);
    return warmWithVerdict(true, () => api.link(units));
  }
  const faulty = unitAt(job.errors);
  return warmWithVerdict(false, () => api.translate(faulty));
}

console.log(JSON.stringify(await measure(request as Parameters<typeof measure>[0])));
