// The forms that say who someone is: a newcomer's name, a sign-in, a new account.
import { storedName } from "../core/names.js";
import { localRefusal, Refusal, reasonOf } from "../core/refusal.js";
import { adoptAccount, enterWith, isNamed, rename } from "../core/session.js";
import { request } from "../core/socket.js";
import { store, toast } from "../core/store.js";
import { t } from "../core/text.js";
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { h } from "../vendor/preact.js";
import { Form, field, passwordField } from "./controls.js";
import { changePlayer } from "./guest.js";
import { nameField } from "./player.js";
import { div } from "./tags.js";

/** @typedef {(hello?: Wire.OkMessage) => unknown} Arrival gets the answer to `hello`, if it took a new one */

/** @param {string} [defaultValue] */
const userField = (defaultValue) =>
  field(t("name"), { name: "name", required: true, autocomplete: "username", defaultValue });

/**
 * Passes the hall's door with an invite, and asks for its password too once that proves necessary.
 * @param {string | undefined} invite
 * @param {boolean} [byPassword]
 */
function useDoor(invite, byPassword = false) {
  const [asks, setAsks] = useState(false);
  return {
    field: (asks || byPassword) && passwordField(t("hallPassword"), "hall_password", "current"),
    /**
     * @param {import("../core/session.js").Credentials} who
     * @param {Record<string, string>} fields
     */
    pass: (who, { hall_password }) =>
      enterWith({ ...who, invite, password: hall_password }).catch((failure) => {
        if (!(failure instanceof Refusal) || failure.error.reason !== "hall_closed") throw failure;
        setAsks(Boolean(failure.error.params.password));
        throw invite ? localRefusal("lobby_invite") : localRefusal("shut_out");
      }),
  };
}

/** @param {{invite?: string, name?: string, onSignedIn?: Arrival}} props */
export function SignIn({ invite, name, onSignedIn }) {
  const door = useDoor(invite);

  /** @param {Record<string, string>} fields */
  const signIn = (fields) =>
    changePlayer(async () => {
      const hello = await door.pass(
        { login: { name: storedName(fields.name), password: fields.password } },
        fields,
      );
      await onSignedIn?.(hello);
    });

  return h(
    Form,
    { action: signIn, submit: t("signIn"), kind: "" },
    userField(name),
    passwordField(t("password"), "password", "current"),
    door.field,
  );
}

/**
 * Folded away, until `name` says whose account may be meant.
 * @param {Parameters<typeof SignIn>[0]} props
 */
export function SignInOffer(props) {
  const fold = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  useLayoutEffect(() => {
    if (props.name && fold.current) fold.current.open = true;
  }, [props.name]);
  if (store.me?.registered) return null;
  return h("details", { ref: fold }, h("summary", null, t("haveAccount")), div("stack", h(SignIn, props)));
}

/**
 * The way in from any link or door: under a new name, or as the member that one is.
 * @param {object} props
 * @param {string} props.submit
 * @param {string} [props.invite]
 * @param {boolean} [props.byPassword]
 * @param {Arrival} [props.onNamed]
 * @param {Arrival} [props.onSignedIn]
 */
export function Entrance({ submit, invite, byPassword, onNamed, onSignedIn }) {
  const door = useDoor(invite, byPassword);
  const [taken, setTaken] = useState("");

  /** @param {Record<string, string>} fields */
  async function comeIn(fields) {
    const name = fields.name?.trim() || undefined;
    try {
      const hello = store.door ? await door.pass({ name, exact_name: true }, fields) : undefined;
      if (!hello) await rename(name);
      await onNamed?.(hello);
    } catch (failure) {
      if (reasonOf(failure) !== "name_taken") throw failure;
      setTaken(name ?? "");
      throw localRefusal("name_may_be_yours");
    }
  }

  return [
    h(Form, { action: comeIn, submit }, nameField(), door.field),
    h(SignInOffer, { invite, name: taken, onSignedIn }),
  ];
}

/** @param {Record<string, string>} fields */
async function register({ name, password }) {
  adoptAccount((await request({ type: "register", name, password })).account);
  toast(t("accountMade"));
}

export const registerForm = () =>
  h(
    Form,
    { action: register, submit: t("createAccount") },
    userField(isNamed() ? store.me?.player.name : undefined),
    passwordField(t("newPassword"), "password", "new"),
  );
