import { JobError, messageOf, UserError } from "../errors.ts";

const RESUME_HINT = "All that was stored is safe, and the same command resumes.";

/** What SQLite says of a broken file. */
export const SQLITE_DAMAGE = /not a database|image is malformed|malformed (database|JSON)|unsupported file format/i;

const CAUSES: [pattern: RegExp, explain: (dir: string) => string][] = [
  [
    /disk is full|no space left|quota exceeded/i,
    (dir) => `The disk that holds ${dir} is full. Free some space. ${RESUME_HINT}`,
  ],
  [
    /disk I\/O error|file too large/i,
    (dir) => `Writing to ${dir} failed. Its disk may be full, or a quota or file size limit reached. ${RESUME_HINT}`,
  ],
  [
    /permission denied|read-?only|unable to open database|operation not permitted/i,
    (dir) => `Cannot write to ${dir}. Make the folder and its files writable, or use another --dir.`,
  ],
  [/not a directory|file exists/i, (dir) => `${dir} is not a folder. Use another --dir.`],
];

/** Turns a failure of the disk under `dir` into a message that names the cause. Other errors pass through. */
export function explainStorageError(error: unknown, dir: string): unknown {
  if (error instanceof UserError) return error;
  if (SQLITE_DAMAGE.test(messageOf(error))) return damageError(dir, error);
  const explain = CAUSES.find(([pattern]) => pattern.test(messageOf(error)))?.[1];
  return explain ? new JobError(explain(dir), { cause: error }) : error;
}

/** The error for a crawl file that is broken. */
export function damageError(dir: string, cause: unknown): JobError {
  const advice = "Restore it from a copy, or crawl into another --dir.";
  return new JobError(`The crawl file in ${dir} is damaged, or is not Godwit's. ${advice}`, { cause });
}
