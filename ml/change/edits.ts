import { type Gap, gapsBetween } from "./align.ts";
import { type Block, isContent } from "./blocks.ts";
import { kindsOf, type TokenKind } from "./kinds.ts";
import { PLACES } from "./places.ts";
import { type Token, tokensOf } from "./tokens.ts";

/** One version of an edited block. */
export interface Side {
  block: Block;
  tokens: Token[];
  /** The tokens that the other version lacks, and the kind of each. */
  changed: Token[];
  kinds: TokenKind[];
}

/** A side before the kinds of its tokens are known. */
type Draft = Omit<Side, "kinds">;

/** A block that was removed, added or rewritten. */
export interface Edit {
  before?: Side;
  after?: Side;
  /** The run of changed blocks that it is part of. */
  gap: Gap;
  /** Whether the same text was removed in one place and added in another. */
  moved: boolean;
}

/** Past this many edits a page is new anyway. */
const MAX_EDITS = 1000;
const MAX_BLOCK_MOVES = 400;
const MAX_TOKEN_MOVES = 60;
/** An added block is the rewrite of a removed one if it comes this soon and shares this much of its tokens. */
const LOOKAHEAD = 6;
const MIN_SIMILARITY = 0.4;
const REGIONS = PLACES.title | PLACES.declaredContent | PLACES.boilerplate | PLACES.promotion;

/** The edits that turn one version into the other, in page order. */
export function editsBetween(before: Block[], after: Block[]): Edit[] {
  const gaps = gapsBetween(before.map(textOf), after.map(textOf), MAX_BLOCK_MOVES);
  const runs = gaps.map((gap) => {
    const removed = before.slice(gap.from, gap.to);
    const added = after.slice(gap.newFrom, gap.newTo);
    return { gap, removed, added, rank: Math.max(rankOf(removed), rankOf(added)) };
  });
  const moved = movedBlocks(runs.flatMap(({ removed }) => removed), runs.flatMap(({ added }) => added));
  const stays = (block: Block): boolean => !moved.has(block);
  runs.sort((a, b) => b.rank - a.rank);

  function* all(): Generator<Edit> {
    for (const { gap, removed, added } of runs) {
      for (const { before, after } of paired(removed.filter(stays), added.filter(stays))) {
        yield { before: before && withKinds(before), after: after && withKinds(after), gap, moved: false };
      }
    }
    for (const { gap, removed, added } of runs) {
      for (const block of removed) if (moved.has(block)) yield { before: withKinds(sideOf(block)), gap, moved: true };
      for (const block of added) if (moved.has(block)) yield { after: withKinds(sideOf(block)), gap, moved: true };
    }
  }
  return [...all().take(MAX_EDITS)].sort((a, b) => a.gap.from - b.gap.from);
}

function textOf({ text }: Block): string {
  return text;
}

/** Prose in the main content comes before links there, and those before the rest. */
function rankOf(blocks: Block[]): number {
  return blocks.filter(isContent).reduce((rank, { linkShare }) => Math.max(rank, 2 - linkShare), 0);
}

function movedBlocks(removed: Block[], added: Block[]): Set<Block> {
  const waiting = Map.groupBy(removed, textOf);
  const moved = new Set<Block>();
  for (const block of added) {
    const origin = waiting.get(block.text)?.pop();
    if (origin) moved.add(origin).add(block);
  }
  return moved;
}

function withKinds(side: Draft): Side {
  return { ...side, kinds: kindsOf(side.changed, side.block) };
}

function sideOf(block: Block): Draft {
  const tokens = tokensOf(block.text);
  return { block, tokens, changed: tokens };
}

/** Pairs blocks with their rewrites, keeping their order. If as many were added as removed, those of one region are paired. */
function* paired(removed: Block[], added: Block[]): Generator<{ before?: Draft; after?: Draft }> {
  const sides: Draft[] = [];
  const addedAt = (i: number): Draft => sides[i] ??= sideOf(added[i]);
  let next = 0;
  for (const [i, block] of removed.entries()) {
    const before = sideOf(block);
    const words = new Set(before.tokens.map(({ text }) => text));
    const candidates = added.slice(next, next + LOOKAHEAD).map((_, n) => similarity(before, words, addedAt(next + n)));
    const best = Math.max(...candidates);
    const isInStep = removed.length - i === added.length - next && !((block.places ^ added[next].places) & REGIONS);
    if (best < MIN_SIMILARITY && !isInStep) {
      yield { before };
      continue;
    }
    const match = next + (best < MIN_SIMILARITY ? 0 : candidates.indexOf(best));
    while (next < match) yield { after: addedAt(next++) };
    yield narrowed(before, addedAt(next++));
  }
  while (next < added.length) yield { after: addedAt(next++) };
}

function similarity(before: Draft, words: Set<string>, { tokens }: Draft): number {
  return 2 * tokens.filter(({ text }) => words.has(text)).length / (before.tokens.length + tokens.length);
}

/** Where the tokens of two versions of a block differ. */
export function tokenGaps(before: Pick<Side, "tokens">, after: Pick<Side, "tokens">): Gap[] {
  const [old, now] = [before, after].map(({ tokens }) => tokens.map(({ text }) => text));
  return gapsBetween(old, now, MAX_TOKEN_MOVES);
}

function narrowed(before: Draft, after: Draft): { before: Draft; after: Draft } {
  const gaps = tokenGaps(before, after);
  return {
    before: { ...before, changed: gaps.flatMap(({ from, to }) => before.tokens.slice(from, to)) },
    after: { ...after, changed: gaps.flatMap(({ newFrom, newTo }) => after.tokens.slice(newFrom, newTo)) },
  };
}

/** The versions that the edited block has: one if it was added or removed, and two if it was rewritten. */
export function sidesOf({ before, after }: Edit): Side[] {
  return [before, after].filter((side) => side !== undefined);
}

/** The kinds of the changed tokens of both versions. */
export function kindsOfEdit(edit: Edit): TokenKind[] {
  return sidesOf(edit).flatMap(({ kinds }) => kinds);
}
