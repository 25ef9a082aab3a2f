import { now } from "../../../core/util/clock.ts";
import { TIMING } from "../../timing.ts";

/** A request to another actor that is sent again and again until it is answered. */
export class PendingRequest<Message> {
  #sends = 0;
  #resendAt = 0;

  constructor(readonly message: Message, private readonly send: (message: Message) => void) {}

  sendIfDue(): void {
    if (now() < this.#resendAt) return;
    // The other actor may simply be busy, and each copy is large.
    this.#resendAt = now() + TIMING.resend * Math.min(++this.#sends, 5);
    this.send(this.message);
  }
}
