/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import { fill } from "./dom.js";
import { follow, live, stopFollowing } from "./live.js";
import { forgetToken, getToken, takeTokenFromLink } from "./token.js";
import { shell } from "./views/shell.js";
import { signIn } from "./views/sign_in.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {ReturnType<typeof shell> | undefined} */
let workspace;

function enter() {
  takeTokenFromLink();
  if (getToken()) follow();
  else fill(root, signIn({ onToken: enter }));
}

live.addEventListener("change", () => {
  if (live.connection === "refused") {
    forgetToken();
    fill(root, signIn({ onToken: enter, wasRefused: true }));
    return;
  }
  workspace ??= shell();
  if (!workspace.node.isConnected) fill(root, workspace.node);
  workspace.update();
});

addEventListener("hashchange", () => location.hash.startsWith("#token=") ? enter() : workspace?.update());

// A browser opens only six connections to one server, so tabs in the background let go of theirs.
document.addEventListener("visibilitychange", () => document.hidden ? stopFollowing() : getToken() && follow());

enter();
