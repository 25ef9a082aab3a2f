import { z } from "zod";

const word = z.stringbool();

/** A boolean, which a query parameter gives as a word such as `true`, `no` or `1`. */
export const yesOrNo: z.ZodType<boolean, boolean | string> = z.preprocess(
  (input: boolean | string) => word.safeParse(input).data ?? input,
  z.boolean({ error: "expected true or false" }),
);
