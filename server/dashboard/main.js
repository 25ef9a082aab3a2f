/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import { request } from "./api.js";
import { fill } from "./dom.js";
import { crawls, follow, live, stopFollowing } from "./live.js";
import { getToken, onTokenChange, shareSession, takeTokenFromLink } from "./token.js";
import { shell } from "./views/shell.js";
import { signIn } from "./views/sign_in.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {ReturnType<typeof shell> | undefined} */
let workspace;
let hasSharedSession = false;

/** Follows the server if there is a token, and asks for one if not. */
function enter({ wasRefused = false } = {}) {
  takeTokenFromLink();
  if (!getToken()) return leave(wasRefused);
  hasSharedSession = false;
  if (!workspace || !document.hidden) follow();
}

/**
 * Ends all that would make a request, and removes what the server has shown.
 * @param {boolean} wasRefused
 */
function leave(wasRefused) {
  stopFollowing();
  crawls.clear();
  workspace?.close();
  workspace = undefined;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Godwit";
  fill(root, signIn({ onToken: enter, wasRefused }));
}

/** A server that was lost may have restarted, and then has a new session key. */
async function keepSessionShared() {
  const isDue = live.connection === "open" && !hasSharedSession;
  hasSharedSession = live.connection === "open";
  if (isDue) shareSession((await (await request("session")).json()).key);
}

live.addEventListener("change", () => {
  // An answer may arrive after signing out.
  if (!getToken()) return;
  workspace ??= shell();
  if (!workspace.node.isConnected) fill(root, workspace.node);
  workspace.update();
  keepSessionShared().catch(() => hasSharedSession = false);
});

onTokenChange(enter);
addEventListener("hashchange", () => location.hash.startsWith("#token=") ? enter() : workspace?.update());

// A browser opens only six connections to one server, so tabs in the background let go of theirs.
document.addEventListener("visibilitychange", () => document.hidden ? stopFollowing() : getToken() && follow());

enter();
