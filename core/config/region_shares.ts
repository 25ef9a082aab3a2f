import type { z } from "zod";
import { inRegion, regionOf, suffixOf } from "../url/site.ts";

/** A region's share of the page requests. */
export interface RegionShare {
  /** A public suffix, as host names have it. It is null for all regions that are not named. */
  suffix: string | null;
  percent: number;
}

const SHARE = /^\s*(\.?[\p{L}\p{M}\p{N}-]+(?:\.[\p{L}\p{M}\p{N}-]+)*)\s*=\s*(\d+(?:\.\d+)?)\s*%?\s*$/u;

/** Checks the values of `--region-share`, each alone and all together. */
export function checkRegionShares(values: string[], context: z.RefinementCtx): void {
  const problem = problemOf(values);
  if (problem) context.addIssue({ code: "custom", message: problem });
}

/** Reads checked values of `--region-share`. Unless there are none, the share of all other regions comes last. */
export function regionSharesOf(values: string[] = []): RegionShare[] {
  const named = values.map(shareOf);
  return named.length ? [...named, { suffix: null, percent: rounded(100 - totalOf(named)) }] : [];
}

/** The index of the share that a region counts towards. Of `uk` and `co.uk`, the longer one takes `co.uk`. */
export function indexOfShare(shares: RegionShare[], region: string): number {
  const lengths = shares.map(({ suffix }) => suffix === null ? 0 : inRegion(region, suffix) ? suffix.length : -1);
  return lengths.indexOf(Math.max(...lengths));
}

/** The page requests of each share, given those of each region and their total. The last share has the remainder. */
export function requestsByShare(shares: RegionShare[], byRegion: Record<string, number>, total: number): number[] {
  const requests = shares.map(() => 0);
  for (const [region, count] of Object.entries(byRegion)) requests[indexOfShare(shares, region)] += count;
  const uncounted = requests.reduce((rest, count) => rest - count, total);
  return requests.map((count, index) => shares[index].suffix === null ? count + uncounted : count);
}

function problemOf(values: string[]): string | undefined {
  const malformed = values.find((value) => !SHARE.test(value));
  if (malformed) return `expected SUFFIX=PERCENT, such as uk=30, not "${malformed}"`;
  const shares = values.map(shareOf);
  for (const [index, { suffix }] of shares.entries()) {
    const url = `http://example.${suffix}/`;
    if (!URL.canParse(url) || !inRegion(regionOf(url), suffix)) {
      return `"${suffix}" is not a public suffix, such as edu, de or co.uk`;
    }
    if (shares.findIndex((other) => other.suffix === suffix) < index) return `"${suffix}" is given twice`;
  }
  if (totalOf(shares) > 100) return `the shares add up to ${totalOf(shares)}%, which is more than 100%`;
}

function shareOf(value: string): RegionShare & { suffix: string } {
  const [, suffix, percent] = SHARE.exec(value)!;
  return { suffix: suffixOf(suffix).slice(1), percent: Number(percent) };
}

function totalOf(shares: RegionShare[]): number {
  return rounded(shares.reduce((sum, { percent }) => sum + percent, 0));
}

/** Takes off the error of adding decimal fractions. */
function rounded(percent: number): number {
  return Number(percent.toFixed(6));
}
