// The army on the editor's board. A swap shows at once, and the server judges the changes in order.
import { checkLayout } from "../core/api.js";
import { recallDraft, rememberDraft } from "../core/storage.js";
import { useRedraw } from "../ui/hooks.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** Each has its flag behind mines, a bomb behind an officer, and engineers near the rails. */
export const PRESETS = {
  balanced: "DPCLG/B1E1R/RJ1PM/E1D1B/JNCEP/NFNLL",
  assault: "MRDCG/E1B1E/DJ1RB/C1P1J/LPENP/LLNFN",
  fortress: "JLCPR/E1D1E/RP1BC/G1J1D/BNMEP/NFNLL",
};

/** The army that the next match starts with. @param {string} layout */
export const chooseArmy = (layout) => rememberDraft("army", layout);

/**
 * @typedef {object} Change
 * @property {(layout: string) => string} apply gives the text for the server to judge
 * @property {boolean} [shows] whether that text is a layout, which can be shown meanwhile
 */

/** @param {boolean} [fresh] whether a player who has chosen no army gets one that no opponent can know */
export function useArmyDraft(fresh) {
  const [, redraw] = useRedraw();
  const [draft] = useState(() => ({
    accepted: recallDraft("army", fresh ? "" : PRESETS.balanced),
    /** The changes that the server has yet to judge, each with its verdict. @type {Map<Change, Promise<void>>} */
    waiting: new Map(),
  }));

  /**
   * @param {Change} change
   * @param {boolean} [chosen] false if the player did not ask for it
   */
  function make(change, chosen = true) {
    const verdict = Promise.allSettled(draft.waiting.values()).then(async () => {
      try {
        draft.accepted = await checkLayout(change.apply(draft.accepted));
        if (chosen) chooseArmy(draft.accepted);
      } finally {
        draft.accepted ||= PRESETS.balanced;
        draft.waiting.delete(change);
        redraw();
      }
    });
    draft.waiting.set(change, verdict);
    redraw();
    return verdict;
  }

  useEffect(() => {
    if (!draft.accepted) make({ apply: () => "random" }, false).catch(() => {});
  }, []);

  return {
    /** Empty until the first army has come. */
    layout: [...draft.waiting.keys()].reduce(
      (layout, { apply, shows }) => (shows ? apply(layout) : layout),
      draft.accepted,
    ),
    /** @param {Change["apply"]} apply */
    edit: (apply) => make({ apply, shows: true }),
    /** @param {string} text a layout, or `random` */
    load: (text) => make({ apply: () => text }),
    /** The army after the changes made so far. It fails if one of them does, since that was not meant. */
    async settled() {
      await Promise.all(draft.waiting.values());
      return draft.accepted;
    },
  };
}
