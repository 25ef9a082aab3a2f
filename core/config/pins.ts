/** Gives, for a host, the label of the agents that it is pinned to. Each pin is `PLACE=LABEL`; the first match holds. */
export function pinMatcher(pins: string[]): (host: string) => string | undefined {
  const rules = pins.map((pin) => {
    const [place, label] = pin.split("=").map((part) => part.trim());
    return { suffix: `.${asciiHost(place.replace(/^\*?\./, ""))}`, label };
  });
  // A place is a host with its port, or a host, a domain or a region with all that is under it.
  return (host) =>
    rules.find(({ suffix }) => `.${host}`.endsWith(suffix) || `.${host.replace(/:\d+$/, "")}`.endsWith(suffix))?.label;
}

function asciiHost(place: string): string {
  return URL.parse(`http://${place}/`)?.host ?? place;
}
