// @ts-self-types="./index.d.ts"
// The entry point of the npm package. It and client/ are JavaScript, since Node runs no TypeScript in node_modules.
export { open } from "./client/collection.js";
export { crawl } from "./client/crawl.js";
export { InputError, JobError } from "./client/errors.js";
