// The link that entrants are sent. Behind a closed door, it can carry an invite.
import { publicAddress } from "../core/router.js";
import { request } from "../core/socket.js";
import { recall, revise } from "../core/storage.js";
import { changed, store } from "../core/store.js";
import { t } from "../core/text.js";
import { Form } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { useLoaded } from "../ui/hooks.js";
import { ShareLink } from "../ui/share.js";
import { div, p } from "../ui/tags.js";
import { h } from "../vendor/preact.js";
import { useLobbyOf } from "./follow.js";

const INVITES_KEPT = 40;

/** @typedef {Pick<Wire.Invite, "id" | "secret"> & {tournament: string}} KeptInvite */

/** The server tells a secret only once, so the browser of whoever made it keeps it. */
const shelf = () => `tournament-invites:${store.me?.player.id}`;
/** @type {KeptInvite[]} */
const NONE = [];

/** @param {Contest} contest */
export function useEntryLink(contest) {
  const { tournament, options, hallClosed } = contest;
  const { lobby, moderates } = useLobbyOf(contest);
  const place = options.lobby === "main" ? undefined : options.lobby;
  const kept = recall(shelf(), NONE).find((invite) => invite.tournament === tournament);
  const { value: revoked } = useLoaded(async () => {
    if (!kept || !moderates) return null;
    const { overview } = await request({ type: "overview", lobby: place });
    return overview?.invites.some(({ id }) => id === kept.id) ? null : kept.id;
  }, [kept?.id, moderates]);
  const invite = kept?.id === revoked ? undefined : kept;

  async function makeInvite() {
    const label = options.name;
    const made = (await request({ type: "create_invite", lobby: place, label })).invite;
    if (!made) return;
    const fresh = { tournament, id: made.id, secret: made.secret };
    revise(shelf(), NONE, (held) => [fresh, ...held].slice(0, INVITES_KEPT));
    changed();
  }

  const admin = store.me?.admin;
  return {
    url: publicAddress(`t/${tournament}${invite ? `#${invite.secret}` : ""}`),
    admits: Boolean(invite),
    makeInvite: !invite && (lobby?.locked ? moderates : hallClosed && admin) && makeInvite,
    /** The doors that the link does not open. */
    shut: { hall: hallClosed && !(invite && admin), lobby: lobby?.locked && !invite },
  };
}

/** @param {{contest: Contest}} props */
export function EntryLink({ contest }) {
  const { url, admits, makeInvite, shut } = useEntryLink(contest);
  const admin = store.me?.admin;
  return div(
    "stack tight entry-link",
    makeInvite && [
      p("warning", t("linkForMembers")),
      h(Form, { action: makeInvite, submit: t("letEntrantsIn"), kind: "" }),
    ],
    shut.lobby && !makeInvite && p("warning", t("linkStopsAtLobby")),
    shut.hall && !admin && p("warning", t("linkStopsAtHall")),
    h(ShareLink, { label: t("tournamentLink"), url }),
    admits && p("hint", t("linkLetsIn")),
  );
}

/** @param {Contest} contest */
export const openEntryLink = (contest) =>
  openDialog(
    () => contest.options.name,
    () => h(EntryLink, { contest }),
  );
