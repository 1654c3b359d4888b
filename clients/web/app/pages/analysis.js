// A board for trying moves on both sides, with the server as referee.

import { useDesign } from "../boards/designs.js";
import { askReferee } from "../core/api.js";
import { gameEntry, startOf, variantChoices } from "../core/games.js";
import { playSound } from "../core/sound.js";
import { recallDraft, rememberDraft } from "../core/storage.js";
import { store } from "../core/store.js";
import { t } from "../core/text.js";
import { openNewMatch } from "../hall/new-match.js";
import { useMoveInput } from "../table/move-input.js";
import { typedMove } from "../table/moves.js";
import { PositionEditor, sketchOf } from "../table/position-editor.js";
import { positionAt, sceneAt } from "../table/scene.js";
import { calloutPrompt, resultBanner, Table } from "../table/table.js";
import { callouts } from "../table/words.js";
import { button, problem, Select, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { LineForm } from "../ui/line-form.js";
import { CopyField } from "../ui/share.js";
import { card, classes, div, p } from "../ui/tags.js";
import { useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @typedef {Line & {ply: number, sketch?: import("../table/position-editor.js").Sketch}} Study */
/** @typedef {{study: Study, setStudy: (study: Study) => void}} StudyProps */

/**
 * @param {string} game
 * @param {string} [variant]
 * @param {string | null} [start]
 * @returns {Study}
 */
function newStudy(game, variant = variantChoices(game)[0][0], start = startOf({ game, variant })) {
  return { game, variant, start: start ?? "", history: [], ply: 0 };
}

/**
 * @param {StudyProps} props
 * @param {(position: string) => Promise<void>} startFrom
 * @param {Children} editButton
 */
function positionCard({ study, setStudy }, startFrom, editButton) {
  const { game, variant } = study;
  const games = store.games.filter((entry) => !entry.setup || entry.game === game);
  const variants = variantChoices(game);
  return card(
    t("position"),
    div(
      "row fields",
      h(Select, {
        label: t("game"),
        options: games.map((entry) => [entry.game, t(`game.${entry.game}`)]),
        value: game,
        onChange: (picked) => setStudy(newStudy(picked)),
      }),
      variants.length > 1 &&
        startOf(study) &&
        h(Select, {
          label: t("variant"),
          options: variants,
          value: variant,
          onChange: (picked) => setStudy(newStudy(game, picked)),
        }),
    ),
    h(CopyField, { label: t("position"), text: positionAt(study, study.ply), kind: "" }),
    h(LineForm, {
      label: t("pastePosition"),
      submit: t("load"),
      action: startFrom,
      field: { spellcheck: false },
    }),
    startOf(study) &&
      div(
        "buttons even",
        editButton,
        button(t("startPosition"), () => setStudy(newStudy(game, variant)), { kind: "small" }),
      ),
  );
}

/** @param {StudyProps & {design: Design}} props */
function Analysis({ study, setStudy, design }) {
  const { game, variant, start, history, ply } = study;
  const [flipped, setFlipped] = useState(false);
  const [pending, setPending] = useState(/** @type {string | undefined} */ (undefined));
  const query = { game, variant, position: start, moves: history.slice(0, ply).map(({ move }) => move) };
  const key = JSON.stringify(query);
  // The answer to a move is also the ruling on the position after it, so the next move need not wait.
  const latest = useRef({ key: "", answer: /** @type {Wire.RefereeAnswer | undefined} */ (undefined) });
  const known = latest.current.key === key ? latest.current.answer : undefined;
  const ruling = useLoaded(async () => known ?? askReferee(query), [key, store.connection]);
  const answer = known ?? (ruling.fresh ? ruling.value : undefined);
  const { turn = "first", result } = answer ?? ruling.value ?? {};
  const position = positionAt(study, ply);

  /** @param {string} move */
  async function send(move) {
    setPending(move);
    try {
      const after = await askReferee({ ...query, moves: [...query.moves, move] });
      const played = { move, seat: turn, ...after.last, position: after.position };
      const next = { ...query, moves: [...query.moves, played.move] };
      latest.current = { key: JSON.stringify(next), answer: after };
      // Following the line that is already there keeps the rest of it.
      const line = history[ply]?.move === played.move ? history : [...history.slice(0, ply), played];
      setStudy({ ...study, history: line, ply: ply + 1 });
      playSound(played.captured?.length ? "capture" : "move");
    } finally {
      setPending(undefined);
    }
  }

  /** @param {string} text */
  async function startFrom(text) {
    setStudy(newStudy(game, variant, (await askReferee({ game, variant, position: text })).position));
  }

  const input = useMoveInput({
    design,
    view: sceneAt(design, study, ply),
    key,
    side: design.sides[turn],
    legal: answer?.legal ?? [],
    hints: answer?.hints,
    pending,
    send,
  });
  /** The study keeps it, so that it outlasts a visit to another page. @param {Study["sketch"]} sketch */
  const setSketch = (sketch) => setStudy({ ...study, sketch });
  if (study.sketch) {
    return h(PositionEditor, {
      design,
      sketch: study.sketch,
      flipped,
      onChange: setSketch,
      onDone: startFrom,
      onCancel: () => setSketch(undefined),
    });
  }

  const news = callouts(design, study, ply, { hints: answer?.hints });
  const custom = position === startOf(study) ? undefined : position;
  const playFromHere = button(t("playFromHere"), () => openNewMatch({ game, variant, position: custom }), {
    icon: "plus",
    kind: "primary",
    disabled: Boolean(result),
  });
  return h(
    Table,
    {
      design,
      line: study,
      ply,
      onStep: (to) => setStudy({ ...study, ply: to }),
      flipped,
      onFlip: () => setFlipped(!flipped),
      board: input.board,
      turn,
      terms: t("analysis"),
      turnLine:
        !result &&
        p(classes("turn", answer && "mine"), t("sideToMove", { side: t(`side.${design.sides[turn]}`) })),
      status: [
        problem(ruling.failure),
        result && resultBanner(study, result),
        !result && ply < history.length && news.map((text) => p("callout", text)),
      ],
      actions: !gameEntry(game)?.hidden_pieces && playFromHere,
      tools: typedMove(input.type),
    },
    positionCard(
      { study, setStudy },
      startFrom,
      button(t("editPosition"), () => setSketch(sketchOf(design, position, turn)), {
        icon: "edit",
        kind: "small",
      }),
    ),
    input.question,
    !result && ply === history.length && calloutPrompt(news),
  );
}

export default function AnalysisPage() {
  const [study, show] = useState(() => recallDraft("analysis", newStudy(store.games[0].game)));
  const design = useDesign(study);
  useTitle(t("analysis"));
  /** @param {Study} next */
  function setStudy(next) {
    rememberDraft("analysis", next);
    show(next);
  }
  return design ? h(Analysis, { study, setStudy, design, key: `${study.game}/${study.variant}` }) : spinner();
}
