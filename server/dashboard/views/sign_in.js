import { h } from "../dom.js";
import { brand } from "../parts/basics.js";
import { field, form } from "../parts/form.js";
import { setToken } from "../token.js";

/**
 * The form that asks for the token.
 * @param {{ onToken: () => void, wasRefused?: boolean }} options
 */
export function signIn({ onToken, wasRefused = false }) {
  const input = h("input", {
    name: "token",
    type: "password",
    required: true,
    autocomplete: "current-password",
    pattern: "\\s*[!-~]+\\s*",
  });
  queueMicrotask(() => input.focus());
  return h(
    "main.sign-in.card",
    brand(),
    h("h1", "Enter the server's token"),
    wasRefused && h("p.alert", { role: "alert" }, "The server refused the token. It may have a new one."),
    form({
      fields: field("Token", input, "The value of GODWIT_TOKEN. If that is not set, open the link that serve printed."),
      submitLabel: "Open the dashboard",
      submit({ token }) {
        setToken(String(token));
        onToken();
      },
    }),
  );
}
