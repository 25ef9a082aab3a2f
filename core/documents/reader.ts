/** What a file says about itself, as it is written there. */
export interface Properties {
  title?: string;
  description?: string;
  lang?: string;
  date?: string;
  /** Each may name several people. */
  authors?: string[];
  /** The value of TDMRep's `tdm:reservation`. */
  tdmReservation?: string;
}

/** A document that has been read. */
export interface ReadDocument extends Properties {
  /** Its content. This is not yet safe to show, and its links may be relative. */
  html: string;
}

/** The module that reads one format. */
export interface Reader {
  /** May throw any error for a damaged file. `charset` is the one that the server declared. */
  read(body: Uint8Array, charset?: string): Promise<ReadDocument>;
}
