// An invite to one match. Opening it takes no seat; only the button does.
import { getJson } from "../core/api.js";
import { otherSeat } from "../core/matches.js";
import { naming } from "../core/names.js";
import { reasonOf } from "../core/refusal.js";
import { go } from "../core/router.js";
import { request } from "../core/socket.js";
import { isMe, store } from "../core/store.js";
import { t } from "../core/text.js";
import { awayWarning } from "../hall/away.js";
import { invitation } from "../match/waiting.js";
import { deadEnd, spinner } from "../ui/controls.js";
import { useInterval, useLoaded, useTitle } from "../ui/hooks.js";
import { Entrance } from "../ui/identity.js";
import { h1, h2, link, p, section } from "../ui/tags.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** Nothing tells a visitor that the creator has come or gone, or that the seat has. */
const PEEK_EVERY_MS = 4000;

/** @param {{match: string, options: Wire.Options, finished: boolean}} props */
function NoSeat({ match, options, finished }) {
  const { value: played, fresh } = useLoaded(async () => {
    if (!finished || !options.spectators) return !finished;
    /** @type {Wire.Record} */
    const { players } = await getJson(`api/matches/${match}`);
    return Boolean(players.first && players.second);
  }, [finished]);
  if (!fresh) return spinner();
  return invitation(
    options,
    null,
    h2("", t(played ? "seatTaken" : "inviteClosed")),
    played && options.spectators
      ? link("button primary", `m/${match}`, t(finished ? "seeMatch" : "watch"))
      : link("button", "./", t("toHall")),
  );
}

/** @param {PageProps} props */
export default function JoinPage({ id: code }) {
  const look = () => request({ type: "peek", code });
  const peek = useLoaded(async () => (store.door ? null : look()), [store.connection]);
  const { match, creator, status, options } = peek.value ?? {};
  const seated = match && (isMe(creator) || store.matches.get(match)?.you);
  const refusal = reasonOf(peek.failure);
  const warning = options && awayWarning(creator, options);
  useTitle(t("invited"));
  useInterval(peek.reload, status === "waiting" ? PEEK_EVERY_MS : null);
  useEffect(() => {
    if (seated) go(`m/${match}`, { replace: true });
  }, [seated]);

  async function join() {
    // The code opens this one match of a private lobby.
    if (refusal === "members_only") await request({ type: "redeem", invite: code });
    const latest = await look();
    if (!warning && latest.options && awayWarning(latest.creator, latest.options)) return peek.reload();
    go(`m/${(await request({ type: "join", code })).match}`, { replace: true });
  }

  const entrance = h(Entrance, { submit: t(warning ? "joinAnyway" : "join"), invite: code, onNamed: join });
  if (store.door || refusal === "members_only") {
    const text = t(store.door ? "invitedToPrivateMatch" : "invitedToLobbyMatch");
    return section("card narrow", h1("", t("invited")), p("", text), entrance);
  }
  if (peek.failure && refusal !== "offline") return deadEnd(peek.failure);
  if (!match || !options || seated) return spinner();
  if (status !== "waiting") return h(NoSeat, { match, options, finished: status === "finished" });
  const seat = options.seat === "random" ? null : otherSeat(options.seat);
  return invitation(
    { ...options, reader: "joiner" },
    seat,
    h2("", t("invitedBy", naming(creator))),
    warning,
    entrance,
  );
}
