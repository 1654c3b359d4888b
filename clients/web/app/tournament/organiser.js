// What the organiser, or a moderator of the lobby, can do.
import { naming } from "../core/names.js";
import { request } from "../core/socket.js";
import { t } from "../core/text.js";
import { button, Choice, Form } from "../ui/controls.js";
import { closeDialog, confirmThen, openDialog } from "../ui/dialog.js";
import { pairing } from "../ui/player.js";
import { div, p, strong } from "../ui/tags.js";
import { useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {Contest} contest */
export function organiserControls({ tournament, status, paused, entrants, options }) {
  if (status === "finished") return null;
  /** @param {"start_tournament" | "pause_tournament" | "resume_tournament" | "cancel_tournament"} type */
  const order = (type) => () => request({ type, tournament });
  const cancel = () =>
    confirmThen({
      title: t("cancelTournament"),
      text: t("confirmCancelTournament", { name: options.name }),
      action: order("cancel_tournament"),
    });
  const tooFew = status === "open" && entrants < 2;
  const main =
    status === "open"
      ? button(t("startNow"), order("start_tournament"), { kind: "primary", icon: "play", disabled: tooFew })
      : paused
        ? button(t("resumeTournament"), order("resume_tournament"), { kind: "primary", icon: "play" })
        : button(t("pauseTournament"), order("pause_tournament"), { icon: "pause" });
  return h(
    "div",
    { class: "row wrap organising", role: "group", "aria-label": t("organiser") },
    main,
    button(t("cancelTournament"), cancel, { kind: "quiet small" }),
    tooFew && p("hint", t("refusal.too_few_entrants")),
  );
}

/**
 * @param {Contest} contest
 * @param {Wire.Player} player
 */
export const askToRemove = ({ tournament }, player) =>
  confirmThen({
    title: t("removeEntrant"),
    text: t("confirmRemoveEntrant", naming(player)),
    action: () => request({ type: "remove_entrant", tournament, player: player.id }),
  });

/** @param {{contest: Contest, fixture: Fixture}} props */
function Correction({ contest, fixture }) {
  const { tournament, options, playerOf, round } = contest;
  const [points, setPoints] = useState(String(fixture.points));
  const [first, second] = [playerOf(fixture.first), playerOf(fixture.second ?? "")];
  async function action() {
    const corrected = /** @type {[number, number]} */ (points.split(",").map(Number));
    if (points !== String(fixture.points))
      await request({ type: "correct_result", tournament, pairing: fixture.number, points: corrected });
    closeDialog();
  }
  const isPast = options.format === "knockout" && fixture.round < round;
  return h(
    Form,
    { action, submit: t("save") },
    strong("", pairing({ first, second })),
    div(
      "correction",
      h(Choice, {
        label: t("trueResult"),
        options: [
          ["2,0", `2–0 · ${t("entrantWon", naming(first))}`],
          ["1,1", `1–1 · ${t("drawn")}`],
          ["0,2", `0–2 · ${t("entrantWon", naming(second))}`],
          ["0,0", `0–0 · ${t("bothLose")}`],
        ],
        value: points,
        onChange: setPoints,
      }),
    ),
    p("hint", t("correctionHelp"), isPast && ` ${t("correctionTooLate")}`),
  );
}

/**
 * @param {Contest} contest
 * @param {Fixture} fixture
 */
export const openCorrection = (contest, fixture) =>
  openDialog(
    () => t("correctResult"),
    () => h(Correction, { contest, fixture }),
  );
