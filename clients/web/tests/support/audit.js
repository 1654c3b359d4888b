// Judges the page on screen. With SCREENSHOTS set to a folder, it also keeps every size and theme there.
import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { SIZES } from "./visitor.js";

const LOOKS = [
  ["desktop", "light"],
  ["phone", "dark"],
  ...(process.env.SCREENSHOTS
    ? [
        ["desktop", "dark"],
        ["phone", "light"],
      ]
    : []),
];

async function seriousFindings(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

export async function audit({ page, phone }, name) {
  await page.locator(".spinner, .picture:empty, .qr:empty").first().waitFor({ state: "detached" });
  for (const [size, colorScheme] of LOOKS) {
    const look = `${name}-${size}-${colorScheme}`;
    await page.setViewportSize(SIZES[size]);
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    if (process.env.SCREENSHOTS) {
      const fullPage = !(await page.locator("dialog[open]").count());
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${look}.png`), fullPage });
    }
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(width <= SIZES[size].width, `${look} is ${width} px wide`);
    assert.deepEqual(await seriousFindings(page), [], look);
  }
  await page.setViewportSize(phone ? SIZES.phone : SIZES.desktop);
}
