// The limits other than the clock, counted down.
import { request } from "../core/socket.js";
import { hasText, t } from "../core/text.js";
import { question } from "../table/move-input.js";
import { button } from "../ui/controls.js";
import { useInterval, useRedraw } from "../ui/hooks.js";
import { Prompt } from "../ui/prompts.js";
import { h } from "../vendor/preact.js";
import { clockFace, sinceState } from "./time.js";

/** @param {{match: Match, deadline: Wire.Deadline}} props */
export function Deadline({ match, deadline: { kind, in_ms } }) {
  const [, redraw] = useRedraw();
  useInterval(redraw, 500);
  const left = Math.max(0, in_ms - sinceState(match));
  if (kind === "claim" && (!match.you || match.turn === match.you)) return null;
  if (kind === "claim" && left === 0) {
    const claim = () => request({ type: "claim", match: match.match });
    return question(t("opponentGone"), undefined, button(t("claimWin"), claim, { kind: "primary" }));
  }
  if (!hasText(`deadline.${kind}`)) return null;
  const time = clockFace(Math.ceil(left / 1000) * 1000).replace(/\.0$/, "");
  // A count that is read out every second would drown everything else.
  return h(Prompt, { key: kind, text: h("p", { "aria-live": "off" }, t(`deadline.${kind}`, { time })) });
}
