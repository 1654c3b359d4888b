// Fails if a language lacks a text, if the server can name something that has none,
// if a page does not load a text that it shows, or if words that are meant for programs could reach people.
import { readdir, readFile } from "node:fs/promises";
import { LANGUAGES, PARTS } from "../app/core/text.js";
import { PAGES } from "../app/pages/index.js";
import { inClient } from "./generated.js";
import { needs } from "./imports.js";

/** The gaps that the page fills by itself. */
const OWN_GAPS = ["wait", "status"];
/** The parameters that read alike in every language, or that the page translates. No other may be shown. */
const FIT_TO_SHOW = [
  ...["point", "points", "from", "to", "moves", "example", "rank"],
  ...["count", "max", "expected", "found", "row", "column"],
  ...["text", "mark", "game_type"],
  ...["piece", "side"],
];
/** Languages in which a lower-case Latin word has been left untranslated. */
const OTHER_SCRIPTS = ["ru", "zh"];

/** @param {string} fault */
function report(fault) {
  console.error(fault);
  process.exitCode = 1;
}

/**
 * @param {string} code
 * @param {string} part
 * @returns {Promise<Record<string, string>>}
 */
const textsOf = async (code, part) => (await import(inClient(`app/text/${code}/${part}.js`).href)).default;

/**
 * @param {string} source
 * @param {RegExp} pattern with one group
 */
const found = (source, pattern) => [...new Set([...source.matchAll(pattern)].map((match) => match[1]))];

/** @param {string} text */
const gapsIn = (text) => found(text, /\{(\w+)\}/g).sort();

/**
 * @param {string} text
 * @param {string} code
 */
function rawWordIn(text, code) {
  const words = text.replace(/\{\w+\}|--[\w-]+/g, "");
  return words.match(OTHER_SCRIPTS.includes(code) ? /\b[a-z_]{4,}\b/ : /\w+_\w+/)?.[0];
}

/**
 * All the source in a folder, without Rust's unit tests, comments and attributes.
 * @param {string} folder
 * @param {RegExp} wanted
 */
async function sourceIn(folder, wanted) {
  const names = (await readdir(inClient(folder), { recursive: true })).filter((name) => wanted.test(name));
  const files = await Promise.all(names.map((name) => readFile(inClient(`${folder}/${name}`), "utf8")));
  return files
    .map((file) => file.split(/#\[cfg\(test\)\]\s*mod \w+ \{/)[0].replace(/^\s*(\/\/|#!?\[).*/gm, ""))
    .join("\n");
}

/** @param {string} part */
async function compareLanguages(part) {
  const english = await textsOf("en", part);
  for (const code of Object.keys(LANGUAGES)) {
    const texts = await textsOf(code, part);
    for (const key of new Set([...Object.keys(english), ...Object.keys(texts)])) {
      const place = `app/text/${code}/${part}.js: ${key}`;
      if (!texts[key]) report(`${place} is missing`);
      else if (!english[key]) report(`${place} has no English text`);
      else if (String(gapsIn(texts[key])) !== String(gapsIn(english[key]))) report(`${place} has other gaps`);
      else if (rawWordIn(texts[key], code))
        report(`${place} has the raw word ${rawWordIn(texts[key], code)}`);
    }
  }
  return english;
}

/** @type {Record<string, string>} */
const texts = {};
/** @type {Record<string, string>} */
const partOf = {};
for (const part of (await readdir(inClient("app/text/en"))).map((name) => name.replace(/\.js$/, ""))) {
  for (const [key, text] of Object.entries(await compareLanguages(part))) {
    if (key in texts) report(`app/text/en/${part}.js: ${key} is in another file too`);
    texts[key] = text;
    partOf[key] = part;
  }
}

/**
 * @param {string} first a module
 * @param {string[]} parts what is loaded along with it
 */
async function requireLoaded(first, parts) {
  const modules = await needs(first, { lazily: true });
  const asked = found([...modules.values()].join(), /\bloadTexts\((.*?)\)/g).join();
  const loaded = [...PARTS, ...parts, ...found(asked, /"([\w-]+)"/g)];
  for (const [path, source] of modules) {
    for (const key of found(found(source, /\bt\(([^,)]*)/g).join(), /(?<!== )"([\w.]+)"/g)) {
      if (key in texts && !loaded.includes(partOf[key]))
        report(`${first} reaches the text ${key} in ${path}, but does not load the part ${partOf[key]}`);
    }
  }
}

await requireLoaded("app/main.js", []);
for (const { file, texts = [] } of Object.values(PAGES)) await requireLoaded(`app/pages/${file}.js`, texts);

// No page meets the environments for learning.
const engine = await sourceIn("../../engine/src", /^(?!learning).*\.rs$/);
const server =
  (await sourceIn("../../server/src", /\.rs$/)) + (await sourceIn("../../protocol/src", /\.rs$/));
const page = await sourceIn("app", /^(?!text|vendor).*\.js$/);

/**
 * @param {string} family
 * @param {string[]} names
 */
function requireTexts(family, names) {
  if (!names.length) report(`tools/texts.js no longer finds any ${family} in the source`);
  for (const key of names.map((name) => `${family}.${name}`)) {
    if (!(key in texts)) report(`${key} has no text in app/text/`);
  }
}

const endings = found(engine, /Outcome::(?:win|draw)\([^"\n]*"(\w+)"/g);
const announcements = found(engine, /announces\.push\("(\w+)"/g);
const causes = found(engine, /bad_position\(\s*"(\w+)"/g);
requireTexts("ending", endings);
requireTexts("announce", announcements);
requireTexts("refusal", found(engine, /(?:Refusal|Self)::new\(\s*"(\w+)"/g));
requireTexts("refusal", found(server, /^ +(\w+): [A-Z]\w+,\s+"/gm));
requireTexts("refusal", found(server, /(?:Error::new|retry)\(\s*[\w:]+,\s*"(\w+)"/g));
requireTexts("refusal", found(server, /\bbad\(\s*"(\w+)"/g));
requireTexts("refusal.bad_position", causes);
requireTexts("refusal.too_many", found(server, /\btoo_many\(\s*"(\w+)"/g));
requireTexts("refusal", found(page, /localRefusal\("(\w+)"/g));

// The engine also hands reasons through variables, so every name_like_this counts
// that is neither a parameter nor the name of an enum's variant.
const parameters = found(engine + server, /\.with\(\s*"(\w+)"/g);
const others = found(engine, /(?<!Self::\w+ => )"([a-z]+(?:_[a-z]+)+)"/g).filter(
  (name) =>
    ![...parameters, ...announcements, ...causes].includes(name) &&
    ![`ending.${name}`, `handicap.${name}`].some((key) => key in texts),
);
requireTexts("refusal", others);

for (const [key, text] of Object.entries(texts).filter(([key]) => key.startsWith("refusal."))) {
  for (const gap of gapsIn(text).filter((gap) => !OWN_GAPS.includes(gap))) {
    if (!FIT_TO_SHOW.includes(gap)) report(`${key}: the parameter ${gap} is not meant for people`);
    else if (!parameters.includes(gap)) report(`${key}: no refusal has the parameter ${gap}`);
  }
}
for (const use of found(page, /^(?!\s*super\()(.*\b(?:error|failure|cause|door)\??\.message\b.*)$/gm)) {
  report(`An error's message is not for people. Use explain() in: ${use.trim()}`);
}
for (const key of Object.keys(texts).filter((key) => !key.includes("."))) {
  if (!page.includes(`"${key}"`)) report(`The text ${key} is not used`);
}
