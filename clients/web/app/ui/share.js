import { call } from "../core/api.js";
import { t } from "../core/text.js";
import { useRef } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { button, iconButton } from "./controls.js";
import { useLoaded, useStateFor } from "./hooks.js";
import { div, p } from "./tags.js";

/** @param {{label: string, text: string, kind?: string, children?: Children}} props */
export function CopyField({ label, text, kind = "primary", children }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useStateFor(text, false);

  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // Over plain http there is no clipboard API.
      setCopied(document.execCommand("copy"));
    }
  }

  const onFocus = () => input.current?.select();
  return div(
    "copy",
    h("input", { ref: input, readOnly: true, value: text, "aria-label": label, onFocus }),
    button(t(copied ? "copied" : "copy"), copy, { kind, icon: copied ? "check" : "copy" }),
    children,
  );
}

/** @param {{text: string}} props */
export function QrCode({ text }) {
  const { value, fresh } = useLoaded(async () => (await call("api/qr", text)).text(), [text]);
  const source = fresh && value && `data:image/svg+xml,${encodeURIComponent(value)}`;
  return div("qr", source && h("img", { src: source, alt: t("qrCode") }));
}

/** @param {{label: string, url: string}} props */
export function ShareLink({ label, url }) {
  const share = () => navigator.share({ url }).catch(() => {});
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);
  return div(
    "share",
    h(CopyField, { label, text: url }, "share" in navigator && iconButton("share", t("share"), share)),
    h(QrCode, { text: url }),
    local && p("hint", t("localLink")),
  );
}
