// Reads one of the package's files in Node, whose `fetch` takes no `file:` address.

export { readFile } from "node:fs/promises";
