import { nameOf } from "../core/names.js";
import { on, request } from "../core/socket.js";
import { isMe, limit, store } from "../core/store.js";
import { t } from "../core/text.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { empty, iconButton } from "./controls.js";
import { LineForm } from "./line-form.js";
import { playerName } from "./player.js";
import { Prompt } from "./prompts.js";
import { h2, p, section, span } from "./tags.js";

const SHOWN_FOR_MS = 5000;

/** @param {{place: {match?: string, lobby?: string, tournament?: string}, moderator?: boolean, note?: string}} props */
export function Chat({ place, moderator, note }) {
  const lines = store.chats.get(place.match ?? place.tournament ?? place.lobby ?? "") ?? [];
  const log = useRef(/** @type {HTMLDivElement | null} */ (null));
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);

  // On a phone the chat lies far below the board.
  const [unseen, setUnseen] = useState(/** @type {Wire.ChatLine | null} */ (null));
  useEffect(
    () =>
      on("chat", (said) => {
        const below = (log.current?.getBoundingClientRect().top ?? 0) > innerHeight;
        if (below && said.match && said.match === place.match && !isMe(said.from)) setUnseen(said);
      }),
    [place.match],
  );
  useEffect(() => {
    const timer = unseen ? setTimeout(() => setUnseen(null), SHOWN_FOR_MS) : undefined;
    return () => clearTimeout(timer);
  }, [unseen]);

  function onScroll() {
    const box = log.current;
    following.current = !box || box.scrollHeight - box.scrollTop - box.clientHeight < 40;
  }

  /** @param {string} text */
  function say(text) {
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
    note && p("hint", note),
    h(LineForm, {
      label: t("message"),
      submit: t("send"),
      icon: "send",
      action: say,
      field: { maxLength: limit("chat_chars") },
    }),
    unseen &&
      lines.includes(unseen) &&
      h(Prompt, {
        key: unseen.line,
        kind: "toast",
        text: [h("bdi", null, nameOf(unseen.from)), ": ", h("bdi", null, unseen.text)],
        onClose: () => setUnseen(null),
      }),
  );
}
