import { h } from "../dom.js";
import { brand } from "../parts/basics.js";
import { field, form } from "../parts/form.js";
import { setToken, tokenInLink } from "../token.js";

/**
 * The form that asks for the token.
 * @param {{ onToken: () => void, wasRefused: boolean }} options
 */
export function signIn({ onToken, wasRefused }) {
  const input = h("input", { name: "token", type: "password", required: true, autocomplete: "current-password" });
  queueMicrotask(() => input.focus());
  return h(
    "main.sign-in.card",
    brand(),
    h("h1", "Sign in"),
    wasRefused && h("p.alert", { role: "alert" }, "The server refused the token. It may have a new one."),
    form({
      fields: field("Token or link", input, "Paste the link that serve printed, or the value of GODWIT_TOKEN."),
      submitLabel: "Open the dashboard",
      submit({ token = "" }) {
        setToken(tokenIn(String(token)));
        onToken();
      },
    }),
  );
}

/** @param {string} text */
function tokenIn(text) {
  const token = tokenInLink(text) ?? text;
  if (/(^|\s)https?:\/\//.test(token)) {
    throw new Error("This link holds no token. If serve printed it so, enter the value of GODWIT_TOKEN.");
  }
  if (!/^[\x21-\x7e]+$/.test(token)) throw new Error("This is no token: a token is ASCII, without spaces.");
  return token;
}
