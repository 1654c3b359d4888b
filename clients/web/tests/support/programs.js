// The programs that the tests need. Without one, its tests are skipped and listed; with CI set, they fail.
import { appendFileSync, existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { test as plainTest } from "node:test";
import { fileURLToPath } from "node:url";

const REPOSITORY = fileURLToPath(new URL("../../../..", import.meta.url));
const FOLDERS = [...process.env.PATH.split(delimiter), "/usr/sbin"];

const find = (...names) =>
  names.flatMap((name) => FOLDERS.map((folder) => join(folder, name))).find((path) => existsSync(path));

export const BOARDHALL = resolve(REPOSITORY, process.env.BOARDHALL_BIN ?? "target/debug/boardhall");
export const PROGRAMS = {
  chromium: process.env.CHROMIUM ?? find("chromium", "chromium-browser", "google-chrome"),
  firefox: process.env.FIREFOX ?? find("firefox-esr", "firefox"),
  nginx: find("nginx"),
  openssl: find("openssl"),
};

export function testWith(programs, name, run) {
  const missing = programs.find((program) => !PROGRAMS[program]);
  if (!missing) return plainTest(name, run);
  return plainTest(name, (t) => {
    if (process.env.CI) throw new Error(`${missing} is not installed`);
    const list = process.env.BOARDHALL_SKIPS;
    if (list) appendFileSync(list, `browser tests that need ${missing}\n`);
    t.skip(`${missing} is not installed`);
  });
}

export const test = (name, run) => testWith(["chromium"], name, run);
