// The forms that give a browser an account.

import { adoptAccount, enterWith, isNamed } from "../core/session.js";
import { request } from "../core/socket.js";
import { store, toast } from "../core/store.js";
import { t } from "../core/text.js";
import { h } from "../vendor/preact.js";
import { Form, field, passwordField } from "./controls.js";

/** @param {string} [defaultValue] */
const userField = (defaultValue) =>
  field(t("name"), { name: "name", required: true, autocomplete: "username", defaultValue });

export const signInForm = () =>
  h(
    Form,
    {
      action: ({ name, password }) => enterWith({ login: { name, password } }),
      submit: t("signIn"),
      kind: "",
    },
    userField(),
    passwordField(t("password"), "password", "current"),
  );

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
