// One Chromium and one Firefox, started when first needed and shared by all tests.

import { type Browser, launch } from "puppeteer-core";

export type BrowserName = "chromium" | "firefox";

/** In milliseconds, and long enough for a slow and busy machine. A test that passes never waits for them. */
export const PATIENCE = Number(process.env.SPVLAB_PATIENCE ?? 60_000);
const LAUNCH_PATIENCE = 180_000;

const running = new Map<BrowserName, Promise<Browser>>();

function start(name: BrowserName): Promise<Browser> {
  const variable = `SPVLAB_${name.toUpperCase()}`;
  const executablePath = process.env[variable];
  if (!executablePath) throw new Error(`set ${variable}, or run \`cargo xtask test browser\`, which does`);
  const common = { executablePath, timeout: LAUNCH_PATIENCE };
  if (name === "firefox") return launch({ ...common, browser: "firefox" });
  // Chromium's sandbox does not start for root.
  const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return launch({
    ...common,
    args: [...sandbox, "--disable-gpu", "--disable-quic", "--disable-component-update"],
  });
}

export function browser(name: BrowserName): Promise<Browser> {
  const started = running.get(name) ?? start(name);
  running.set(name, started);
  return started;
}

export async function closeBrowsers(): Promise<void> {
  await Promise.allSettled([...running.values()].map(async (started) => (await started).close()));
}
