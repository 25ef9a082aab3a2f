import type { Link } from "../../core/html/page.ts";
import { followedLinks } from "../../core/page_summary.ts";
import type { TrainingPage } from "../contracts.ts";
import { learnedEvidence } from "../links/evidence.ts";
import { decodeDigest, hasMoreThanBag } from "../relevance/digest.ts";
import { hasOutdatedTerms } from "./released_pages.ts";

/** A page as a crawl stores it. */
type StoredPage = Omit<TrainingPage, "links"> & { links: Uint8Array; followed: Uint8Array };

/** Stored pages as the learner takes them. One with outdated terms is left out, so that its verdict stands. */
export function trainingPagesOf(pages: StoredPage[]): TrainingPage[] {
  return pages.filter(({ label, digest }) => label || hasMoreThanBag(digest) || !hasOutdatedTerms(decodeDigest(digest)))
    .map(trainingPageOf);
}

/** The learner reads the links of only a few pages, so they stay packed until then. */
function trainingPageOf(page: StoredPage): TrainingPage {
  return {
    ...page,
    evidence: learnedEvidence(page.evidence),
    get links(): Link[] {
      return followedLinks(page);
    },
  };
}
