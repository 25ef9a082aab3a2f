import type { z } from "zod";
import { decodeMessage, encodeMessage } from "./message_pack.ts";
import { PROTOCOL } from "./messages.ts";
import type { ConnectionProblem, Transport } from "./transports/transport.ts";

/** A message's sender and size. */
export interface Envelope {
  from: string;
  /** The message's size on the wire. */
  bytes: number;
}

/** What a `Mailbox` calls. `error` means that its transport has failed for good. */
export interface MailHandler<In> {
  message(message: In, envelope: Envelope): void;
  /** The sender speaks another version of the protocol. */
  wrongProtocol?(from: string, protocol: number): void;
  problem?(problem: ConnectionProblem): void;
  error(error: unknown): void;
}

/** Turns a transport's bytes into checked messages. A malformed message counts as lost. */
export class Mailbox<In, Out> {
  constructor(private readonly transport: Transport, private readonly schema: z.ZodType<In>) {}

  listen(handler: MailHandler<In>): void {
    this.transport.listen({
      error: handler.error,
      problem: handler.problem,
      message: (from, payload) => {
        const [protocol, body] = readFrame(payload);
        if (typeof protocol === "number" && protocol !== PROTOCOL) return handler.wrongProtocol?.(from, protocol);
        const checked = this.schema.safeParse(body);
        if (checked.success) handler.message(checked.data, { from, bytes: payload.length });
      },
    });
  }

  send(to: string, message: Out): void {
    // Every version of the protocol keeps this frame, so that any two can tell that they differ.
    this.transport.send(to, encodeMessage([PROTOCOL, message]));
  }

  close(): Promise<void> {
    return this.transport.close();
  }
}

function readFrame(payload: Uint8Array): unknown[] {
  try {
    const frame = decodeMessage(payload);
    return Array.isArray(frame) ? frame : [];
  } catch {
    return [];
  }
}
