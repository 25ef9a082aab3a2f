import { z } from "zod";

/** Validates a `SavedHostState`, which is stored and moves with the host from agent to agent. */
export const savedHostStateSchema = z.object({
  robots: z.array(z.object({
    origin: z.string(),
    text: z.string(),
    fetchedAt: z.number(),
    /** Whether the site has such a file. */
    exists: z.boolean().optional(),
  })),
  cookies: z.string().optional(),
});

/** A host's robots.txt rules and cookies. */
export type SavedHostState = z.infer<typeof savedHostStateSchema>;
