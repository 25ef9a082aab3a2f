/**
 * The formats that have a parser. They are listed apart from the parsers, so that filtering URLs loads none of those.
 */
export const FORMATS = {
  html: { mediaTypes: ["text/html", "application/xhtml+xml"], extensions: ["html", "htm", "xhtml"] },
};

/** The name of a format that has a parser. */
export type Format = keyof typeof FORMATS;

const NAMES = Object.keys(FORMATS) as Format[];

/** The format with this lower-case media type, if it has a parser. */
export function formatOfMediaType(mediaType: string): Format | undefined {
  return NAMES.find((name) => FORMATS[name].mediaTypes.includes(mediaType));
}

/** The format with this lower-case file extension, if it has a parser. */
export function formatOfExtension(extension: string): Format | undefined {
  return NAMES.find((name) => FORMATS[name].extensions.includes(extension));
}
