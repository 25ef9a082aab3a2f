// Godwit as a library, for a Deno program beside a checkout. See docs/library.md.
import { trustSystemCertificates } from "./core/http/trust.ts";

// Programs rely on this for requests of their own.
trustSystemCertificates();

export * from "./library/index.js";
