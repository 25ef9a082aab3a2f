// The token lives in this tab's session storage, and goes out only in a header.
const KEY = "godwit-token";

/** The stored token, or null. */
export function getToken() {
  return sessionStorage.getItem(KEY);
}

/**
 * Stores the token until the tab is closed.
 * @param {string} token
 */
export function setToken(token) {
  sessionStorage.setItem(KEY, token);
}

/** Removes the stored token. */
export function forgetToken() {
  sessionStorage.removeItem(KEY);
}

/** Moves the token out of a link that ends in `#token=…`, so that the address bar no longer shows it. */
export function takeTokenFromLink() {
  const token = /^#token=([\x21-\x7e]+)$/.exec(location.hash)?.[1];
  if (!token) return;
  setToken(token);
  history.replaceState(null, "", location.pathname);
}
