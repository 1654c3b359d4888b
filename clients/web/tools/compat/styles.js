// The features that style sheets use.
import { parse, walk } from "css-tree";
import { entryOf, firstKnown } from "./support.js";

/** The units that MDN files under one name. */
const UNITS = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
};

/** Functions are filed by themselves or under the type that they give, such as `color`. */
const TYPES = ["css.types", ...Object.keys(entryOf("css.types") ?? {}).map((type) => `css.types.${type}`)];

/** @param {import("css-tree").Block | null} block */
const propertiesIn = (block) =>
  block?.children.toArray().flatMap((node) => (node.type === "Declaration" ? [node.property] : [])) ?? [];

/**
 * @param {import("css-tree").CssNode} node
 * @param {import("css-tree").WalkContext} around
 */
function featureOf(node, { declaration, rule, block }) {
  const property = `css.properties.${declaration?.property}`;
  switch (node.type) {
    case "Atrule":
    case "Rule":
      if (rule) return "css.selectors.nesting";
      return node.type === "Atrule" ? `css.at-rules.${node.name}` : null;
    case "Raw":
      // The parser gives up on a nested rule that does not begin with `&`.
      return declaration ? null : "css.selectors.nesting";
    case "Feature":
      return `css.at-rules.media.${node.name}`;
    case "FeatureRange":
      return "css.at-rules.media.range_syntax";
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return `css.selectors.${node.name}`;
    case "Declaration": {
      const prefixed = propertiesIn(block).includes(`-webkit-${node.property}`);
      return `css.properties.${node.property}${prefixed ? " -webkit-" : ""}`;
    }
    case "Identifier":
      return propertiesIn(block).includes(`-webkit-${declaration?.property}`)
        ? null
        : `${property}.${node.name}`;
    case "Function":
      return firstKnown([property, ...TYPES].map((owner) => `${owner}.${node.name}`));
    case "Dimension":
      return `css.types.length.${Object.entries(UNITS).find(([, unit]) => unit.test(node.unit))?.[0] ?? node.unit}`;
    default:
      return null;
  }
}

/**
 * @param {string} file
 * @param {string} source
 */
export function styleUses(file, source) {
  /** @type {import("./support.js").Use[]} */
  const uses = [];
  walk(parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    const feature = featureOf(node, this);
    if (feature) uses.push({ file, line: node.loc?.start.line ?? 0, feature });
  });
  return uses;
}
