import type { NoiseTable } from "../../../core/store/noise.ts";
import {
  type Experience,
  movingParts,
  type Observation,
  rememberInSection,
  rememberVisit,
  type SectionMemory,
  sectionOf,
} from "../../../ml/change/noise_memory.ts";

/** Keeps count of which parts change at a revisit, for each page and for each section of a site. */
export class NoiseMemory {
  constructor(private readonly table: NoiseTable) {}

  /** What is known of a page. Its section counts only if `url` is given. */
  experienceOf(pageId: number, url?: string): Experience {
    const section = url === undefined ? undefined : this.table.ofSection<SectionMemory>(sectionOf(url));
    return { page: this.table.ofPage(pageId), movingInSection: section ? movingParts(section) : [] };
  }

  unchanged(pageId: number, url: string): void {
    this.addToPage(pageId);
    this.addToSection(url);
  }

  addToPage(pageId: number, observation?: Observation): void {
    const moved = observation ? [...Object.keys(observation.moves), ...observation.texts] : [];
    this.table.setOfPage(pageId, rememberVisit(this.table.ofPage(pageId), moved));
  }

  addToSection(url: string, observation?: Observation): void {
    const section = sectionOf(url);
    this.table.setOfSection(section, rememberInSection(this.table.ofSection(section), observation?.moves ?? {}));
  }
}
