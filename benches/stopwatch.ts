// Times a page on its own clock, so that the browser driver's round trips are not counted.

import type { Page } from "puppeteer-core";

/** Text that is due to appear in a match of a selector. A field's text is its value. */
export type Sign = [selector: string, pattern: string];

type Timed = Window & { stopwatch?: Promise<number[]> };

/**
 * Runs in the page. Each time is from the last key or click, or else from the start of the navigation,
 * to the change of the DOM that showed that sign.
 */
export function startStopwatch(signs: Sign[]): void {
  let start = 0;
  const listening = new AbortController();
  const onInput = (event: Event) => {
    start = event.timeStamp;
  };
  for (const type of ["keydown", "click"]) {
    addEventListener(type, onInput, { capture: true, signal: listening.signal });
  }
  const textOf = (node: Element) => (node instanceof HTMLInputElement ? node.value : node.textContent) ?? "";
  const timeTo = ([selector, pattern]: Sign) =>
    new Promise<number>((resolve) => {
      const expected = new RegExp(pattern);
      const observer = new MutationObserver(() => {
        const now = performance.now();
        if (![...document.querySelectorAll(selector)].some((node) => expected.test(textOf(node)))) return;
        observer.disconnect();
        resolve(now - start);
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  (window as Timed).stopwatch = Promise.all(signs.map(timeTo)).finally(() => listening.abort());
}

export async function readStopwatch(page: Page): Promise<number[]> {
  return (await page.evaluate(() => (window as Timed).stopwatch)) ?? [];
}

/** Milliseconds from the input that `act` makes to each sign. */
export async function timeInput(page: Page, act: () => Promise<void>, ...signs: Sign[]): Promise<number[]> {
  await page.evaluate(startStopwatch, signs);
  await act();
  return readStopwatch(page);
}
