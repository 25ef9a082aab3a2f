const MAX_PER_KIND = 5;

/** Messages to the user, limited by kind so that a thousand bad seeds do not flood the terminal. */
export class Notices {
  readonly #counts = new Map<string, number>();

  constructor(private readonly notify: (message: string) => void) {}

  say(kind: string, message: string): void {
    const count = (this.#counts.get(kind) ?? 0) + 1;
    this.#counts.set(kind, count);
    if (count < MAX_PER_KIND) this.notify(message);
    if (count === MAX_PER_KIND) this.notify(`${message} (No more of these are shown.)`);
  }
}
