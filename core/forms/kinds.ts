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

export type FormKind = typeof FORM_KINDS[number];
