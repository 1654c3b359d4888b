import { on, request } from "../core/socket.js";
import { isMe, limit, store, toast } from "../core/store.js";
import { t } from "../core/text.js";
import { useEffect, useLayoutEffect, useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { bareField, empty, Form, iconButton } from "./controls.js";
import { playerName } from "./player.js";
import { h2, section, span } from "./tags.js";

/** @param {{place: {match?: string, lobby?: string}, moderator?: boolean}} props */
export function Chat({ place, moderator }) {
  const lines = store.chats.get(place.match ?? place.lobby ?? "") ?? [];
  const log = useRef(/** @type {HTMLDivElement | null} */ (null));
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);

  // On a phone the chat lies far below the board.
  useEffect(
    () =>
      on("chat", ({ match, from, text }) => {
        const unseen = (log.current?.getBoundingClientRect().top ?? 0) > innerHeight;
        if (unseen && match && match === place.match && !isMe(from)) toast(`${from.name}: ${text}`);
      }),
    [place.match],
  );

  function onScroll() {
    const box = log.current;
    following.current = !box || box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  }

  /** @param {Record<string, string>} fields */
  function say({ text }) {
    following.current = true;
    return request({ type: "chat", ...place, text });
  }

  const rows = lines.map(({ line, from, text, spectator }) =>
    h(
      "p",
      { key: line },
      playerName(from),
      spectator && span("badge", t("spectator")),
      " ",
      h("bdi", { class: "said" }, text),
      moderator &&
        iconButton("close", t("removeLine"), () => request({ type: "remove_chat", ...place, line }), {
          kind: "small",
        }),
    ),
  );
  return section(
    "card chat",
    h2("", t("chat")),
    h(
      "div",
      { class: "chat-log", role: "log", "aria-label": t("chat"), tabIndex: 0, ref: log, onScroll },
      rows.length ? rows : empty(t("noChat")),
    ),
    h(
      Form,
      { action: say, submit: t("send"), icon: "send", kind: "", inline: true, clears: true },
      bareField(t("message"), { name: "text", maxLength: limit("chat_chars") }),
    ),
  );
}
