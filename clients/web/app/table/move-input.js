// Builds a move out of picked points, by narrowing down the server's list of legal moves.
import { pointsIn } from "../boards/drawing.js";
import { explain } from "../core/refusal.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { useStateFor } from "../ui/hooks.js";
import { classes, div, p } from "../ui/tags.js";
import { preview } from "./scene.js";

const HUFF = "huff:";

/**
 * @typedef {object} Draft
 * @property {string[]} picks
 * @property {string} [lapse] a move that skips a capture, waiting to be confirmed
 * @property {string} [remark]
 * @property {boolean} [playsOn] whether the player has passed over a huff
 */

/**
 * @param {"" | "offer" | "past"} kind decides where it stands on a phone
 * @param {string} text
 * @param {...Children} choices
 */
export const questionOf = (kind, text, ...choices) =>
  div(classes("question", kind), p("", text), choices.length > 0 && div("buttons", ...choices));

/**
 * @param {string} text
 * @param {...Children} choices
 */
export const question = (text, ...choices) => questionOf("", text, ...choices);

/**
 * @param {object} turn
 * @param {Design} turn.design
 * @param {{scene: import("../boards/motion.js").Scene, marks: Marks}} turn.view
 * @param {string} turn.key changes with the position
 * @param {Side} turn.side
 * @param {string[]} turn.legal
 * @param {Wire.Hints | null} [turn.hints]
 * @param {string} [turn.pending] a move that is on its way
 * @param {(move: string) => Promise<unknown>} turn.send
 */
export function useMoveInput({ design, view, key, side, legal, hints, pending, send }) {
  const [draft, setDraft] = useStateFor(key, /** @type {Draft} */ ({ picks: [] }));
  const { picks, lapse, remark, playsOn } = draft;
  const { pieces } = view.scene;
  const moves = legal
    .map((text) => ({ text, picks: design.picks(text) }))
    .filter((move) => move.picks.length);
  const huffable = legal.filter((move) => move.startsWith(HUFF)).map((move) => move.slice(HUFF.length));
  const mustAnswer = legal.includes("demand") && !playsOn;
  const open = legal.length > 0 && !pending && !lapse;

  /** @param {string[]} start */
  const movesFrom = (start) =>
    moves.filter((move) => start.every((point, index) => move.picks[index] === point));
  /** @param {string[]} start */
  const nextPicks = (start) => [
    ...new Set(movesFrom(start).flatMap((move) => move.picks[start.length] ?? [])),
  ];
  /** @param {string[]} start */
  const exactly = (start) => movesFrom(start).find((move) => move.picks.length === start.length);

  /** @param {Partial<Draft>} [fields] */
  const restart = (fields) => setDraft({ picks: [], playsOn, ...fields });

  /** @param {string} move */
  function play(move) {
    restart();
    return send(move).catch((failure) => restart({ remark: explain(failure) }));
  }

  /** @param {string} move */
  const propose = (move) => (hints?.lapses?.includes(move) ? restart({ lapse: move }) : play(move));

  /**
   * @param {string[]} start
   * @param {string} point
   */
  function extend(start, point) {
    const longer = [...start, point];
    if (nextPicks(start).includes(point)) {
      const whole = nextPicks(longer).length === 0 && exactly(longer);
      return whole ? propose(whole.text) : restart({ picks: longer });
    }
    const own = pieces.get(point)?.side === side;
    if (start.length === 0) {
      if (own && hints?.must_capture?.length) return restart({ remark: t("mustCapture") });
      return restart({ remark: own ? t("cannotMove") : undefined });
    }
    if (point === start.at(-1)) return start.length > 1 && exactly(start) ? stop() : restart();
    if (own && start.length === 1 && pieces.has(start[0])) return extend([], point);
    const ending = design.staggered ? movesFrom(start).filter((move) => move.picks.at(-1) === point) : [];
    if (ending.length > 1) return restart({ picks: start, remark: t("chooseRoute") });
    if (ending.length === 1) return propose(ending[0].text);
    // The server refuses this, and says which rule forbids it.
    const kept = preview(design, view.scene, start, side, false) ? start : [];
    restart({ picks: kept });
    return send(design.spell(longer, pieces)).catch((failure) =>
      restart({ picks: kept, remark: explain(failure) }),
    );
  }

  const stop = () => propose(exactly(picks)?.text ?? "");

  /** @param {string} typed */
  function type(typed) {
    const named = pointsIn(typed.normalize("NFKC").toLowerCase()).map((point) => point.replace(/^0+/, ""));
    const fitting = moves.filter((move) => move.picks[0] === named[0] && move.picks.at(-1) === named.at(-1));
    const meant = exactly(named) ?? (fitting.length === 1 ? fitting[0] : undefined);
    if (meant && hints?.lapses?.includes(meant.text)) return propose(meant.text);
    restart();
    return send(typed);
  }

  const sent = moves.find(({ text }) => text === (pending ?? lapse));
  const shownPicks = sent?.picks ?? picks;
  const ahead = shownPicks.length ? preview(design, view.scene, shownPicks, side, Boolean(pending)) : null;
  const { scene, marks } = ahead ?? view;
  const targets = open && picks.length ? nextPicks(picks) : [];
  const removing =
    Boolean(ahead) && targets.some((point) => scene.pieces.get(point)?.side === otherSide(design, side));
  const due = picks.length ? [] : (hints?.must_capture ?? []);

  /** @param {string} point */
  const startAt = (point) => (point === picks.at(-1) ? picks : [point]);

  const board = {
    scene,
    marks: {
      ...marks,
      check: ahead ? null : hints?.check,
      selected: removing ? undefined : (ahead && pending ? [] : shownPicks).at(-1),
      targets: removing ? [] : targets,
      urgent: !open ? [] : mustAnswer ? huffable : removing ? targets : due,
    },
    /** @param {string} point */
    canGrab: (point) =>
      open &&
      !mustAnswer &&
      !removing &&
      (ahead ? point === picks.at(-1) : pieces.has(point) && nextPicks([point]).length > 0),
    /** @param {string} point */
    targetsFrom: (point) => nextPicks(startAt(point)),
    /** @param {string} point */
    onPick(point) {
      if (open && !mustAnswer) extend(picks, point);
      else if (open && huffable.includes(point)) play(HUFF + point);
    },
    /** @param {string} from @param {string} to */
    onDrop: (from, to) => open && extend(startAt(from), to),
    onCancel: () => restart(),
  };

  function ask() {
    if (pending || !legal.length) return null;
    const cancel = button(t("cancel"), () => restart());
    if (lapse)
      return question(
        t("confirmLapse"),
        button(t("playAnyway"), () => play(lapse), { kind: "danger" }),
        cancel,
      );
    if (mustAnswer) {
      return question(
        t("opponentLapsed"),
        huffable.map((point) =>
          button(t("huffAt", { point }), () => play(HUFF + point), { kind: "primary" }),
        ),
        button(t("demand"), () => play("demand")),
        moves.length > 0 && button(t("playOn"), () => restart({ playsOn: true })),
      );
    }
    if (removing) return question(remark ?? t("removeMan"), cancel);
    if (ahead)
      return question(remark ?? t("keepJumping"), exactly(picks) && button(t("stopHere"), stop), cancel);
    if (playsOn)
      return question(
        remark ?? t("playingOn"),
        button(t("back"), () => setDraft({ picks: [] })),
      );
    return remark ? question(remark) : null;
  }

  return { board, question: ask(), type, busy: picks.length > 0 };
}

/**
 * @param {Design} design
 * @param {Side} side
 */
const otherSide = ({ sides }, side) => (side === sides.first ? sides.second : sides.first);
