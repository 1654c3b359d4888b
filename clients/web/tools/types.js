// Turns the protocol's schema into the `Wire` types that JSDoc comments use.
import { readFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";
import { inClient, keepCurrent } from "./generated.js";

const schema = JSON.parse(await readFile(inClient("../../protocol/schema.json"), "utf8"));
// The generator skips definitions that the root does not reach, such as the HTTP bodies.
schema.anyOf = Object.keys(schema.definitions).map((name) => ({ $ref: `#/definitions/${name}` }));
const types = await compile(schema, "Frame", {
  additionalProperties: false,
  bannerComment: "// Generated from protocol/schema.json by tools/types.js.\nexport as namespace Wire;",
});
await keepCurrent("types/protocol.d.ts", types, "node tools/types.js");
