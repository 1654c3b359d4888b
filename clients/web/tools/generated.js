import { readFile, writeFile } from "node:fs/promises";

/** @param {string} path relative to the web client's folder */
export const inClient = (path) => new URL(`../${path}`, import.meta.url);

/**
 * Writes a derived file, or with `--check` fails if the one on disk differs.
 * @param {string} path
 * @param {string} content
 * @param {string} command what brings the file up to date
 */
export async function keepCurrent(path, content, command) {
  if (!process.argv.includes("--check")) return writeFile(inClient(path), content);
  if ((await readFile(inClient(path), "utf8").catch(() => null)) === content) return;
  console.error(`${path} differs from its source. Run: ${command}`);
  process.exitCode = 1;
}
