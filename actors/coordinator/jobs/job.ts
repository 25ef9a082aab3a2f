/** Work that a coordinator does beside fetching. */
export interface Job {
  /** Called once, before anything is granted. */
  begin?(): void;
  /**
   * Does what can be done now, inside the step's transaction. `isIdle` says that nothing is left to fetch and that all
   * earlier chores are done. Returns whether this one is done too, so that the crawl may end.
   */
  step(isIdle: boolean): boolean;
}
