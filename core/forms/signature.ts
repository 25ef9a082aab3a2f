import { createHash } from "node:crypto";
import { isInput } from "./controls.ts";
import type { FoundForm } from "./found_form.ts";

/**
 * Two keys for a form. Copies of it within a site share at least one. Hidden fields and the action's parameters are
 * in neither, since they hold tokens that change from page to page.
 */
export interface Signature {
  /** A hash of where it is sent, and of the names of its inputs. */
  target: string;
  /**
   * Only for a form that is sent to the page that it is on, wherever that is: a hash of its inputs and their labels.
   */
  look: string | null;
}

/** The signature of a form that was found on the page with the URL `page`. */
export function signatureOf({ action, method, fields }: FoundForm, page: string): Signature {
  const inputs = fields.filter(isInput);
  const names = [...new Set(inputs.map(({ name }) => name))].sort();
  const endpoint = endpointOf(action);
  return {
    target: hashOf([method, names, endpoint]),
    look: endpoint === endpointOf(page) ? hashOf([method, names, inputs.map(({ label }) => label)]) : null,
  };
}

function endpointOf(url: string): string {
  return url.replace(/^https?:\/\/(www\.)?/, "").replace(/[?#;].*/s, "");
}

function hashOf(parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 16);
}
