/** The classes of the form classifier. */
export const FORM_KINDS = [
  "search",
  "login",
  "registration",
  "mailing-list",
  "contact",
  "password-recovery",
  "order",
  "other",
] as const;

/** What a form is for. */
export type FormKind = typeof FORM_KINDS[number];
