// What the dashboard sends as its bearer token, and only ever in a header.
//
// The server's token stays in this tab's session storage. Other tabs use a session key from local storage, which is
// worthless once the server has ended: whoever serves this port next can read local storage too. A cookie would be
// worse, since it goes to every port of the host.
const TOKEN = "godwit-token";
const SESSION = "godwit-session";
/** In the place of the session key, this signs out the tabs that have the token too. */
const SIGNED_OUT = "";

/** The token or session key, or null when signed out. */
export function getToken() {
  const key = localStorage.getItem(SESSION);
  if (key === SIGNED_OUT) sessionStorage.removeItem(TOKEN);
  return sessionStorage.getItem(TOKEN) ?? (key || null);
}

/**
 * Stores the token until the tab is closed.
 * @param {string} token
 */
export function setToken(token) {
  if (localStorage.getItem(SESSION) === SIGNED_OUT) localStorage.removeItem(SESSION);
  sessionStorage.setItem(TOKEN, token);
}

/**
 * Signs the browser's other tabs in.
 * @param {string} key
 */
export function shareSession(key) {
  if (getToken()) localStorage.setItem(SESSION, key);
}

/**
 * Removes a token or key that the server has refused.
 * @param {string} refused
 */
export function forgetToken(refused) {
  if (sessionStorage.getItem(TOKEN) === refused) sessionStorage.removeItem(TOKEN);
  if (localStorage.getItem(SESSION) === refused) localStorage.removeItem(SESSION);
  announce({ wasRefused: true });
}

/** Signs every tab of the browser out. */
export function signOut() {
  localStorage.setItem(SESSION, SIGNED_OUT);
  sessionStorage.clear();
  announce({ wasRefused: false });
}

/**
 * Calls `listener` when a token is refused, on signing out, and when another tab signs in or out.
 * @param {(change: { wasRefused: boolean }) => void} listener
 */
export function onTokenChange(listener) {
  announce = listener;
  addEventListener("storage", ({ key }) => (key === SESSION || key === null) && listener({ wasRefused: false }));
}

/** @type {Parameters<typeof onTokenChange>[0]} */
let announce = () => {};

/**
 * The token in a text that holds a link with `#token=…`.
 * @param {string} text
 */
export function tokenInLink(text) {
  return /#token=([\x21-\x7e]+)/.exec(text)?.[1];
}

/** Moves the token out of the address bar. */
export function takeTokenFromLink() {
  const token = tokenInLink(location.hash);
  if (!token) return;
  setToken(token);
  history.replaceState(null, "", location.pathname);
}
