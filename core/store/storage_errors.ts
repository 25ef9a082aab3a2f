import { JobError, messageOf } from "../errors.ts";

const RESUME_HINT = "All that was stored is safe, and the same command resumes.";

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
  [/not a database|image is malformed/i, (dir) => `The crawl file in ${dir} is damaged, or is not Godwit's.`],
];

/** Turns a failure of the disk under `dir` into a message that names the cause. Other errors pass through. */
export function explainStorageError(error: unknown, dir: string): unknown {
  if (error instanceof JobError) return error;
  const explain = CAUSES.find(([pattern]) => pattern.test(messageOf(error)))?.[1];
  return explain ? new JobError(explain(dir), { cause: error }) : error;
}
