/** Names that only ever mean a session, and names that do when the value starts with a long random token. */
const SESSION_NAME = /^(?:jsessionid|phpsessid|aspsessionid[a-z]*|cftoken|oscsid|zenid)$/i;
const LIKELY_SESSION_NAME = /^(?:sid|sessid|sessionid|session_id|session-id)$/i;
const TOKEN = /^(?=.*\d)(?=.*[a-z])(?:[a-z\d]{22}|[\da-f-]{36})[\w.,-]*$/i;
/** Forums name their session `s`, which elsewhere is a search: only an MD5-shaped value counts. */
const SHORT_SESSION = /^(?:s|session)=[\da-f]{32}$/;
const TRACKING_NAMES = new Set(
  `gclid gclsrc gbraid wbraid dclid fbclid msclkid yclid twclid ttclid igshid srsltid mc_cid mc_eid mkt_tok _ga _gl
   _hsenc _hsmi`.split(/\s+/),
);
const PATH_PARAMETER = /;[^;/]*/g;
/** ASP.NET's cookieless session, a path segment of its own. */
const SESSION_SEGMENT = /\/\(S\([a-z\d]{24}\)\)(?=\/)/g;

/** A path and query without session ids and tracking parameters. The rest stays as written. */
export function withoutSessionsAndTracking(target: string): string {
  const mark = target.indexOf("?");
  const path = (mark < 0 ? target : target.slice(0, mark))
    .replace(PATH_PARAMETER, (parameter) => isSessionOrTracking(parameter.slice(1)) ? "" : parameter)
    .replace(SESSION_SEGMENT, "");
  if (mark < 0) return path;
  const query = target.slice(mark + 1);
  // ColdFusion's session is a pair, of which `cfid` alone could mean anything.
  const isPaired = /(?:^|&)cftoken=/i.test(query);
  const kept = query.split("&").filter((parameter) =>
    !isSessionOrTracking(parameter) && !(isPaired && /^cfid=\d+$/i.test(parameter))
  );
  return kept.length > 0 ? `${path}?${kept.join("&")}` : path;
}

function isSessionOrTracking(parameter: string): boolean {
  const equals = parameter.indexOf("=");
  // After a ";" may come further parameters, which must not be lost.
  if (equals < 0 || parameter.includes(";")) return false;
  const name = parameter.slice(0, equals);
  const value = parameter.slice(equals + 1);
  return name.startsWith("utm_") || TRACKING_NAMES.has(name) || SESSION_NAME.test(name) ||
    SHORT_SESSION.test(parameter) ||
    (LIKELY_SESSION_NAME.test(name) && TOKEN.test(value));
}
