import type { ChangeRecord } from "../../core/export/records.ts";
import { printable, styled } from "./terminal.ts";

/** One change, as a person reads it in a terminal. */
export function describeChange({ url, title, at, kinds, significant, summary, diff }: ChangeRecord): string {
  const facts = `${kinds.join(", ")}${significant ? "" : " (minor)"}, ${new Date(at).toLocaleString()}`;
  const lines = printable(diff).split("\n").filter(Boolean).map((line) =>
    `  ${line.startsWith("+") ? styled("green", line) : line.startsWith("-") ? styled("red", line) : line}`
  );
  return [
    `${styled("bold", printable(title || "(no title)"))}  ${styled("dim", facts)}`,
    styled("cyan", printable(url)),
    printable(summary),
    ...lines,
    "",
  ]
    .join("\n");
}
