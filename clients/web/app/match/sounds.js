import { playSound } from "../core/sound.js";
import { useEffect, useRef } from "../vendor/hooks.js";

/**
 * The player's own move sounds as the piece lands, however slow the line.
 * @param {Match} match
 * @param {"move" | "capture" | undefined} landed the sound of a move that is shown before the server has it
 */
export function useSounds({ step, result, last, offers, you }, landed) {
  const offered = Object.values(offers).some((seat) => you && seat && seat !== you);
  const heard = useRef({ step, result, offered, landed });
  useEffect(() => {
    const before = heard.current;
    heard.current = { step, result, offered, landed };
    const moved = step !== before.step;
    const echo = before.landed && step === before.step + 1;
    const fought = last?.captured?.length || (last?.outcome ?? "moved") !== "moved";
    if (result && !before.result) playSound("end");
    else if (landed && (moved || !before.landed)) playSound(landed);
    else if (moved && !echo) playSound(fought ? "capture" : "move");
    else if (offered && !before.offered) playSound("notice");
  });
}
