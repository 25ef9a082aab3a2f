/** Counts a site's pages by folder, so that visits can be spread over its branches. */
export class LinkTree {
  readonly #pages: Map<string, number>;

  constructor(from?: LinkTree) {
    this.#pages = new Map(from ? from.#pages : []);
  }

  add(folder: string): void {
    for (const branch of branchesOf(folder)) this.#pages.set(branch, (this.#pages.get(branch) ?? 0) + 1);
  }

  /** The mean number of pages under the folders on the way to this one. */
  meanPagesOnPath(folder: string): number {
    const branches = branchesOf(folder);
    return branches.reduce((sum, branch) => sum + (this.#pages.get(branch) ?? 0), 0) / branches.length;
  }
}

const MAX_LEVELS = 4;

/** `/a/b/` gives `a` and `a/b`. The pages at the root are a branch of their own. */
function branchesOf(folder: string): string[] {
  const names = folder.split("/", MAX_LEVELS + 1).filter(Boolean);
  return names.length ? names.map((_, level) => names.slice(0, level + 1).join("/")) : [""];
}
