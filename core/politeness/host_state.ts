import { z } from "zod";

/** What a crawl has learned from a host. It is stored, and moves with the host from agent to agent. */
export const savedHostStateSchema = z.object({
  robots: z.array(z.object({ origin: z.string(), text: z.string(), fetchedAt: z.number() })),
  cookies: z.string().optional(),
});

export type SavedHostState = z.infer<typeof savedHostStateSchema>;
