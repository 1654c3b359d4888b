// Try again: walks a player through their own mistakes, and takes any move that is about as good as the best.
import { askReferee } from "../core/api.js";
import { explain } from "../core/refusal.js";
import { playSound } from "../core/sound.js";
import { thisTab } from "../core/storage.js";
import { toast } from "../core/store.js";
import { t } from "../core/text.js";
import { moveName } from "../study/move-tree.js";
import { spelling } from "../table/moves.js";
import { button, iconButton } from "../ui/controls.js";
import { classes, div, p, span, strong } from "../ui/tags.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { askEngine } from "./asking.js";
import { verdictSign } from "./judged.js";
import { chanceOf, lineOfMoves, pointsOf, shapesOf } from "./lines.js";

/** @typedef {import("./judged.js").Judged} Judged */

/**
 * @typedef {object} Round
 * @property {Seat} seat
 * @property {number} index among that seat's faults
 * @property {number} found how many better moves the player has found
 * @property {"judging" | "wrong" | "same" | "right" | "shown"} [stage]
 * @property {Wire.Ply} [tried]
 * @property {unknown} [failure]
 */

const THINK_MS = 500;
/** How much of the chances a move may give up. The review calls no such move an inaccuracy. */
const TOLERANCE = 0.04;

/**
 * Inaccuracies count only for a player who has done nothing worse.
 * @param {Judged[]} moves
 * @param {Seat} seat
 */
export function faultsOf(moves, seat) {
  const all = moves.filter((move) => move.seat === seat && move.verdict);
  const grave = all.filter(({ verdict }) => verdict !== "inaccuracy");
  return grave.length ? grave : all;
}

/**
 * @param {Study} study
 * @param {Judged} fault
 * @param {string} move
 * @param {AbortSignal} signal
 * @returns {Promise<Round["stage"]>}
 */
async function judge(study, { before, seat, best, played, chance }, move, signal) {
  if (move === best) return "right";
  if (move === played.move) return "same";
  const start = study.query(before);
  const query = { ...start, moves: [...start.moves, move] };
  const { turn, lines } = await askEngine({ ...query, think_ms: THINK_MS }, signal);
  const after = lines.length
    ? chanceOf(seat, turn, lines[0].chance)
    : pointsOf(seat, (await askReferee({ ...query, play_on: true })).result);
  return chance - after <= TOLERANCE ? "right" : "wrong";
}

/**
 * @param {Study} study
 * @param {Judged} fault
 * @param {Round} round
 */
function advice(study, fault, { stage, tried, failure }) {
  const move = tried && spelling(tried);
  if (failure) return p("problem", explain(failure));
  if (stage === "judging") return p("", t("judgingMove", { move }));
  if (stage === "wrong") return p("problem", t("notBetter", { move }));
  if (stage === "same") return p("problem", t("sameMove"));
  if (!stage) return p("", t("findBetter"));
  const other = stage === "right" && tried?.move !== fault.best;
  return div(
    "coach-row",
    stage === "right" && strong("gain", t("goodMove")),
    span("hint", t(other ? "alsoGood" : "bestLine")),
    lineOfMoves(fault.line ?? [], (line) => study.goTo(study.tryLine(fault.before, line)[line.length - 1])),
  );
}

/**
 * @param {Study} study
 * @param {Judged[]} moves none until the review is done
 * @returns {{start: (seat: Seat) => void, coaching?: Coaching}}
 */
export function useRetry(study, moves) {
  const [slot] = useState(`retry:${location.pathname}`);
  const [round, setRound] = useState(() => thisTab.recall(slot, /** @type {Round | null} */ (null)));
  const faults = round ? faultsOf(moves, round.seat) : [];
  const fault = round && faults[round.index];
  const judging = useRef(new AbortController());

  /** @param {Round | null} next */
  function turnTo(next) {
    judging.current.abort();
    thisTab.remember(slot, next);
    setRound(next);
  }
  // It outlasts a reload, but not a visit to another page.
  useEffect(() => () => turnTo(null), []);
  useEffect(() => {
    if (fault) study.goTo(fault.before);
  }, [fault?.node]);

  /** @param {Seat} seat */
  function start(seat) {
    turnTo({ seat, index: 0, found: 0 });
    scrollTo(0, 0);
  }
  if (!round || !fault) return { start };

  const { seat, index, found, stage } = round;
  const asked = { seat, index, found };
  const settled = stage === "right" || stage === "shown";
  const score = found + Number(stage === "right");
  const last = index + 1 === faults.length;

  /** @param {Wire.Ply} tried */
  const onMove = async (tried) => {
    judging.current = new AbortController();
    const { signal } = judging.current;
    setRound({ ...asked, stage: "judging", tried });
    try {
      const outcome = await judge(study, fault, tried.move, signal);
      if (signal.aborted) return;
      if (outcome === "right") study.goTo(study.tryLine(fault.before, [tried])[0]);
      playSound(outcome === "right" ? "notice" : "refused");
      setRound({ ...asked, stage: outcome, tried });
    } catch (failure) {
      if (!signal.aborted) setRound({ ...asked, failure });
    }
  };
  const reveal = () => {
    judging.current.abort();
    study.goTo(fault.before);
    setRound({ ...asked, stage: "shown" });
  };
  const stop = () => {
    turnTo(null);
    study.goTo(fault.node);
  };
  const next = () => {
    if (!last) return turnTo({ seat, index: index + 1, found: score });
    toast(t("retryDone", { found: score, count: faults.length }));
    stop();
  };

  const arrow = (/** @type {string} */ move, /** @type {Shape["colour"]} */ colour) =>
    shapesOf(study.design, fault.before.position, move, colour, colour === "R");
  const shapes = [...arrow(fault.played.move, "R"), ...(settled ? arrow(fault.best, "G") : [])];
  const words = h(
    "div",
    { class: "grow", "aria-live": "polite" },
    p(
      "retry-subject",
      span("count", `${index + 1}/${faults.length}`),
      t("wasPlayed", { move: moveName(fault.node) }),
      verdictSign(fault.verdict),
    ),
    advice(study, fault, round),
  );
  return {
    start,
    coaching: {
      quiz: { seat, onMove: settled ? undefined : onMove },
      shapes: study.node === fault.before ? shapes : [],
      strip: div(classes("retry", stage), words, iconButton("close", t("stopRetry"), stop)),
      actions: [
        button(t("solution"), reveal, { icon: "bulb", kind: "small", disabled: settled }),
        button(t(!settled ? "skipFault" : last ? "done" : "nextFault"), next, {
          icon: "play",
          kind: classes("small", settled && "primary"),
        }),
      ],
    },
  };
}
