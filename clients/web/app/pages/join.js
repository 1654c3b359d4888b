// An invite to one match. Opening it takes no seat; only the button does.

import { otherSeat } from "../core/matches.js";
import { reasonOf } from "../core/refusal.js";
import { go } from "../core/router.js";
import { enterAs, rename } from "../core/session.js";
import { request } from "../core/socket.js";
import { isMe, store } from "../core/store.js";
import { t } from "../core/text.js";
import { invitation } from "../match/waiting.js";
import { deadEnd, Form, spinner } from "../ui/controls.js";
import { useLoaded, useTitle } from "../ui/hooks.js";
import { nameField } from "../ui/player.js";
import { h1, h2, link, p, section } from "../ui/tags.js";
import { useEffect } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";

/** @param {PageProps} props */
export default function JoinPage({ id: code }) {
  const peek = useLoaded(
    async () => (store.door ? null : request({ type: "peek", code })),
    [store.connection],
  );
  const { match, creator, status, options } = peek.value ?? {};
  const seated = match && (isMe(creator) || store.matches.get(match)?.you);
  useTitle(t("invited"));
  useEffect(() => {
    if (seated) go(`m/${match}`, { replace: true });
  }, [seated]);

  /** @param {Record<string, string>} fields */
  async function join({ name }) {
    if (store.door) await enterAs({ invite: code, name });
    else await rename(name);
    go(`m/${(await request({ type: "join", code })).match}`, { replace: true });
  }

  const form = h(Form, { action: join, submit: t("join") }, nameField());
  if (store.door)
    return section("card narrow", h1("", t("invited")), p("", t("invitedToPrivateMatch")), form);
  if (peek.failure && reasonOf(peek.failure) !== "offline") return deadEnd(peek.failure);
  if (!options || seated) return spinner();
  if (status !== "waiting") {
    return invitation(
      options,
      null,
      h2("", t("seatTaken")),
      link("button primary", `m/${match}`, t("watch")),
    );
  }
  const seat = options.seat === "random" ? null : otherSeat(options.seat);
  return invitation(options, seat, h2("", t("invitedBy", { name: creator?.name })), form);
}
