// Builds a move out of picked points, by narrowing down the server's list of legal moves.
import { askReferee } from "../core/api.js";
import { explain, Refusal } from "../core/refusal.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { button } from "../ui/controls.js";
import { useLoaded, useStateFor } from "../ui/hooks.js";
import { Prompt } from "../ui/prompts.js";
import { span } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { spelling } from "./moves.js";
import { routesOf } from "./routes.js";
import { preview } from "./scene.js";

const HUFF = "huff:";

/** @typedef {import("./routes.js").Route} Route */

/** @typedef {Omit<import("../boards/board.js").BoardProps, "design">} BoardProps */
/** @typedef {BoardProps & Required<Pick<BoardProps, "marks" | "onPick" | "onCancel">>} BoardInput */

/**
 * @typedef {object} Draft
 * @property {string[]} picks
 * @property {Route} [chosen] the way that the player took to a whole move
 * @property {boolean} [unconfirmed] whether that move waits to be confirmed
 * @property {string} [stuck] the point of a picked piece that has no move
 * @property {string} [remark] stays until the player does something else that counts
 * @property {boolean} [playsOn] whether the player has passed over a huff
 */

/**
 * @param {string | [string, string]} words the question, and any detail that a small screen can do without
 * @param {(() => void) | undefined} onClose
 * @param {...Children} actions
 */
export function question(words, onClose, ...actions) {
  const [key, detail] = [words].flat();
  return h(Prompt, {
    key,
    kind: "question",
    text: [key, detail && span("detail", " ", detail)],
    onClose,
    actions,
  });
}

/**
 * The server reads many spellings, so only the referee can tell which move was typed.
 * @param {Design} design
 * @param {string} position
 * @param {string} typed
 */
async function canonical({ game, variant }, position, typed) {
  try {
    return (await askReferee({ game, variant, position, moves: [typed] })).last?.move;
  } catch (failure) {
    // A bare position knows of no huff, so the match itself has the last word.
    if (!(failure instanceof Refusal && failure.error.code === "illegal_move")) throw failure;
  }
}

/**
 * @param {object} turn
 * @param {Design} turn.design
 * @param {ReturnType<typeof import("./scene.js").sceneAt>} turn.view
 * @param {string} turn.key changes with the position
 * @param {Side} turn.side
 * @param {string[]} turn.legal
 * @param {Wire.Hints | null} [turn.hints]
 * @param {string} [turn.pending] a move that is on its way
 * @param {boolean} [turn.confirming] whether every move is confirmed, and not only a lapse
 * @param {(move: string) => Promise<unknown>} turn.send
 */
export function useMoveInput({ design, view, key, side, legal, hints, pending, confirming, send }) {
  const [draft, setDraft] = useStateFor(key, /** @type {Draft} */ ({ picks: [] }));
  const { picks, chosen, unconfirmed, stuck, playsOn } = draft;
  const { pieces } = view.scene;
  const whyStuck = useLoaded(async () => {
    if (!stuck) return undefined;
    if (hints?.must_capture?.length) return t("mustCapture");
    return (await design.whyStuck?.(stuck, pieces, hints ?? {})) ?? t("cannotMove");
  }, [stuck, stuck && key]);
  const remark = draft.remark ?? (whyStuck.fresh ? whyStuck.value : undefined);
  const isLapse = (/** @type {string} */ move) => hints?.lapses?.includes(move);
  const routes = routesOf(design, legal, hints?.routes);
  const huffable = legal.filter((move) => move.startsWith(HUFF)).map((move) => move.slice(HUFF.length));
  const mustAnswer = legal.includes("demand") && !playsOn;
  const open = legal.length > 0 && !pending && !unconfirmed;
  const isOwn = (/** @type {string} */ point) => pieces.get(point)?.side === side;

  /** @param {Partial<Draft>} [fields] */
  const restart = (fields) => setDraft({ picks: [], playsOn, ...fields });

  /**
   * @param {string} move
   * @param {Route} [route]
   */
  function play(move, route) {
    restart({ chosen: route });
    return send(move).catch((failure) => restart({ remark: explain(failure) }));
  }

  /** @param {Route} route */
  const propose = (route) =>
    confirming || isLapse(route.move)
      ? restart({ chosen: route, unconfirmed: true })
      : play(route.move, route);

  /** @param {string} move a huff or a demand */
  const answer = (move) => propose({ move, picks: [] });

  /**
   * The server refuses the move, and says which rule forbids it.
   * @param {string[]} start
   * @param {string} point
   */
  function askWhyNot(start, point) {
    const kept = preview(design, view.scene, start, side, false) ? start : [];
    if (!store.online) return restart({ picks: kept, remark: t("notLegal") });
    restart({ picks: kept, remark });
    return send(design.spell([...start, point], pieces)).catch((failure) =>
      restart({ picks: kept, remark: explain(failure) }),
    );
  }

  /**
   * @param {string[]} start
   * @param {string} point
   * @param {boolean} [dragged]
   */
  function extend(start, point, dragged) {
    const longer = [...start, point];
    if (routes.next(start).includes(point)) {
      const whole = routes.next(longer).length === 0 && routes.exactly(longer);
      return whole ? propose(whole) : restart({ picks: longer });
    }
    if (start.length === 0) {
      if (playsOn && huffable.includes(point)) return setDraft({ picks: [] });
      // A piece with no move can be picked up too, so that the player can ask about any target.
      return isOwn(point) ? restart({ picks: [point], stuck: point }) : undefined;
    }
    if (point === start.at(-1)) {
      const short = start.length > 1 && routes.exactly(start);
      return short ? propose(short) : restart({ remark });
    }
    if (!dragged && isOwn(point) && start.length === 1 && pieces.has(start[0])) return extend([], point);
    const ending = design.staggered ? routes.endingOn(start, point) : [];
    if (ending.length > 1) return restart({ picks: start, remark: t("chooseRoute") });
    return ending.length ? propose(ending[0]) : askWhyNot(start, point);
  }

  /** @param {string} typed */
  async function type(typed) {
    const asks = confirming && legal.length > 0;
    const unsure = (asks || hints?.lapses?.length) && !legal.includes(typed) && !design.blindAttacks;
    const move = (unsure && (await canonical(design, view.position, typed))) || typed;
    if (asks || isLapse(move))
      return propose({ move, picks: legal.includes(move) ? design.picks(move) : [] });
    restart();
    return send(typed);
  }

  const sent = [chosen, ...routes.all].find((route) => route?.picks.length && route.move === pending);
  const shownPicks = (unconfirmed ? chosen : sent)?.picks ?? picks;
  const ahead = shownPicks.length ? preview(design, view.scene, shownPicks, side, Boolean(sent)) : null;
  const { scene, marks } = ahead ?? view;
  const targets = open && picks.length ? routes.next(picks) : [];
  const removing =
    Boolean(ahead) && targets.some((point) => scene.pieces.get(point)?.side === otherSide(design, side));
  const due = targets.length ? [] : (hints?.must_capture ?? []);

  /** @param {string} point */
  const startAt = (point) => (point === picks.at(-1) ? picks : [point]);
  /** @param {string} point */
  const canGrab = (point) =>
    open && !mustAnswer && !removing && (ahead ? point === picks.at(-1) : isOwn(point));

  /** @type {BoardInput} */
  const board = {
    scene,
    marks: {
      ...marks,
      check: ahead ? null : hints?.check,
      selected: removing || unconfirmed ? undefined : (ahead && sent ? [] : shownPicks).at(-1),
      queued: unconfirmed ? shownPicks.filter((point) => !marks.doomed?.includes(point)) : undefined,
      targets: removing ? [] : targets,
      urgent: !open ? [] : mustAnswer ? huffable : removing ? targets : due,
    },
    canGrab,
    /** @param {string} point */
    targetsFrom: (point) => routes.next(startAt(point)),
    /** @param {string} point */
    onPick(point) {
      if (open && !mustAnswer) extend(picks, point);
      else if (open && huffable.includes(point)) answer(HUFF + point);
    },
    /** @param {string} from @param {string} to */
    onDrop: (from, to) => open && !mustAnswer && extend(startAt(from), to, true),
    onMiss(dragged) {
      if (!open || !design.staggered || !(dragged || picks.length)) return;
      restart({ picks: dragged ? startAt(dragged) : picks, remark: t("darkSquaresOnly") });
    },
    onCancel: () => restart(),
  };

  function ask() {
    if (pending || !legal.length) return null;
    const cancel = button(t("cancel"), board.onCancel);
    if (chosen && unconfirmed) {
      const go = () => play(chosen.move, chosen);
      if (isLapse(chosen.move)) {
        const anyway = button(t("playAnyway"), go, { kind: "danger" });
        return question([t("confirmLapse"), t("lapseRisk")], board.onCancel, anyway, cancel);
      }
      const confirm = button(t("confirmMove"), go, { kind: "primary" });
      return question(t("sendMove", { move: spelling(chosen) }), board.onCancel, confirm, cancel);
    }
    if (mustAnswer) {
      return question(
        [t("opponentLapsed"), t("lapseAnswers")],
        undefined,
        huffable.map((point) =>
          button(t("huffAt", { point }), () => answer(HUFF + point), { kind: "primary" }),
        ),
        button(t("demand"), () => answer("demand")),
        routes.all.length > 0 && button(t("playOn"), () => restart({ playsOn: true })),
      );
    }
    if (removing) return question(remark ?? t("removeMan"), board.onCancel, cancel);
    if (ahead) {
      const short = routes.exactly(picks);
      const stop = short && button(t("stopHere"), () => propose(short));
      return question(remark ?? t("keepJumping"), board.onCancel, stop, cancel);
    }
    const back = playsOn && button(t("back"), () => setDraft({ picks: [] }));
    if (remark) return question(remark, board.onCancel, back);
    return back && question(t("playingOn"), undefined, back);
  }

  /**
   * Takes over a move that was begun before the turn.
   * @param {string[]} start
   * @param {string} [advice]
   */
  const begin = (start, advice) => restart({ picks: start, remark: advice });

  const busy = targets.length > 0 || Boolean(unconfirmed);
  /** @param {Pieces} some */
  const enemies = (some) => [...some.values()].filter((piece) => piece.side !== side).length;
  /** @type {"move" | "capture" | undefined} */
  const landed = sent && ahead ? (enemies(scene.pieces) < enemies(pieces) ? "capture" : "move") : undefined;
  return { board, question: ask(), type, busy, open, routes, sent, landed, propose, begin };
}

/**
 * @param {Design} design
 * @param {Side} side
 */
const otherSide = ({ sides }, side) => (side === sides.first ? sides.second : sides.first);
