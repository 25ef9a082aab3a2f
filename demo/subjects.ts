/** The words and templates of one subject. In a template, `{list}` draws from a word list and `[a|b]` picks a wording. */
export interface Subject {
  name: string;
  /** Each page is about one of these, which its templates call `{focus}`. */
  focuses: string[];
  lists: Record<string, string[]>;
  titles: string[];
  sentences: string[];
}

const list = (text: string): string[] => text.split(/,\s+/);

/** The demo's topic. */
export const BIRD_MIGRATION: Subject = {
  name: "bird migration",
  focuses: list(
    `godwits, arctic terns, swallows, cranes, red knots, white storks, ospreys, cuckoos, brent geese, swifts,
    willow warblers, sanderlings, redwings, shearwaters, whooper swans, wheatears, curlews, turtle doves`,
  ),
  lists: {
    place: list(`the Wadden Sea, the Sahel, the Yellow Sea, Iceland, the Bosporus, the Baltic coast, the Nile delta,
      Gibraltar, the Siberian tundra, the Camargue`),
    habitat: list("mudflats, reed beds, salt marshes, wet meadows, lagoons, river islands, stubble fields"),
    cue: list("the magnetic field, the setting sun, coastlines, polarised light, the night sky, familiar smells"),
    tool: list("leg rings, satellite tags, weather radar, geolocators, dawn counts, recordings of flight calls"),
    risk: list("headwinds, drought, drained wetlands, lit towers, late frost, hunting, power lines"),
  },
  titles: list(`The spring migration of {focus}, Where {focus} spend the winter, How migrating {focus} find their way,
    Stopover sites of {focus}, Tracking {focus} along the flyway, Bird migration diary: {focus}`),
  sentences: [
    "The migration of {focus} [begins|peaks|is under way] in {month}, when the birds [leave|pass through] {place}.",
    "[Flocks|Parties|Small groups] of {focus} [rest|feed|roost] on {habitat} for about {number} days before they fly on.",
    "Like [many|most|other] migratory birds, {focus} [steer by|take their bearings from] {cue} and {cue}.",
    "[Studies|Surveys] with {tool} [show|suggest] that the birds [cross|skirt|reach] {place} in {number} [days|nights].",
    "Bird migration is [costly|risky|hard work], and {risk} can [delay|thin out|scatter] a whole flock.",
    "Before they migrate, {focus} [put on fat|moult their flight feathers|grow restless] on the {habitat} of {place}.",
    "Young birds [follow the adults|travel alone|set off later] on their first [autumn passage|journey south].",
    "The flyway [links|joins] their breeding grounds with [wintering grounds|a stopover] near {place}.",
    "With a tailwind, migrating {focus} [cover|can fly] {number} hundred kilometres [without landing|between stops].",
    "[Birdwatchers|Ringers|Wardens] use {tool} to [count|follow] the migrants, which often arrive with {focuses}.",
    "[Protecting|Restoring] {habitat} along the migration route [helps|matters to] {focus} and {focuses} alike.",
    "Some birds now [return to their nests|start north] {number} days earlier, [despite|and so run into] {risk}.",
  ],
};

/** An off-topic subject. */
export const BAKING: Subject = {
  name: "baking",
  focuses: list(`sourdough, rye bread, brioche, focaccia, soda bread, ciabatta, shortcrust, gingerbread, puff pastry,
    cornbread, flatbread, seed cake`),
  lists: {
    flour: list("spelt, strong white flour, wholemeal, semolina, barley flour, buckwheat"),
    extra: list("caraway, honey, walnuts, olive oil, raisins, malt, orange zest, poppy seeds, butter"),
    step: list("kneading, folding, proving, shaping, glazing, mixing, chilling"),
    tool: list("a cast-iron pot, a baking stone, a loaf tin, a dough scraper, a heavy tray, a linen cloth"),
  },
  titles: list(`A first recipe for {focus}, What went wrong with my {focus}, Baking {focus} overnight,
    The best flour for {focus}, Keeping {focus} fresh, A lighter {focus}`),
  sentences: [
    "For [good|everyday|festive] {focus}, [weigh out|sift] {number} ounces of {flour} and [add|work in] some {extra}.",
    "After {step}, [leave|rest] the dough for {number} minutes [in a warm kitchen|under a damp towel].",
    "[Bake|Finish] the {focus} in a [hot|moderate] oven until the crust [turns golden|sounds hollow|is crisp].",
    "Too much {step} makes the crumb [tight|dry|heavy], [above all|especially] with {flour}.",
    "[Home bakers|Most bakers] [swear by|get by with] {tool}, though {tool} [does as well|is cheaper].",
    "A [spoonful|handful] of {extra} [deepens|sweetens|rounds out] the flavour of {focus}.",
    "The same [method|recipe] [works for|can be adapted to] {focuses}, with [less|more] {step}.",
    "[Yeast|A starter|Dough] [works|rises] slowly in {month}, so [allow|plan for] a longer time for {step}.",
    "[Slice|Serve] the {focus} [warm|the next morning|when cool], with {extra} [on the side|on top].",
  ],
};

/** An off-topic subject. */
export const ASTRONOMY: Subject = {
  name: "astronomy",
  focuses: list(`Saturn, Jupiter, Mars, Venus, the Orion Nebula, the Pleiades, the Andromeda Galaxy, the Moon, Neptune,
    the Crab Nebula, Sirius, the Milky Way`),
  lists: {
    tool: list("a small refractor, binoculars, a reflecting telescope, a wide eyepiece, a cooled camera, a star chart"),
    trouble: list("light pollution, dew, thin cloud, unsteady air, twilight, a shaky mount"),
    detail: list("faint colour, a soft glow, sharp contrast, fine structure, a bright core"),
    site: list("a dark hilltop, a back garden, an observatory dome, a city roof, open moorland"),
  },
  titles: list(`Observing {focus}, Photographing {focus}, How far away is {focus}?, A sketch of {focus} at the eyepiece,
    Finding {focus} in the night sky, What a telescope shows of {focus}`),
  sentences: [
    "On a clear night in {month}, {focus} [stands|climbs] {number} degrees above the [southern|eastern] horizon.",
    "With {tool}, [a patient observer|an amateur astronomer] [sees|can make out] {detail}.",
    "From {site}, {trouble} [hides|blurs|washes out] the fainter stars [around|near] {focus}.",
    "[Stack|Combine] {number} short exposures to [bring out|reveal] {detail} in the image.",
    "Let your eyes [adapt to|get used to] the dark for {number} minutes before you [turn to|look for] {focus}.",
    "The light of {focus} [tells|shows] astronomers its [temperature|distance|motion through space].",
    "[Afterwards|Later on], [swing|point] the telescope towards {focuses} and [compare|note] the magnitude.",
    "[High|Low] magnification [suits|flatters] {focus}, unless {trouble} [sets in|spoils the view].",
    "The [astronomy club|observing group] [meets at|sets up on] {site} and [lends out|brings] {tool}.",
  ],
};

/** An off-topic subject. */
export const GARDENING: Subject = {
  name: "gardening",
  focuses: list(`tomatoes, roses, runner beans, dahlias, leeks, apple trees, sweet peas, tulips, strawberries, ferns,
    potatoes, sunflowers`),
  lists: {
    soil: list("heavy clay, sandy loam, chalky soil, a raised bed, a deep pot, a shaded border"),
    feed: list("compost, leaf mould, seaweed, rotted manure, bark mulch, comfrey tea"),
    pest: list("slugs, aphids, mildew, hungry birds, vine weevils, blight, late frost"),
    job: list("pruning, weeding, watering, staking, thinning, hoeing"),
  },
  titles: list(`Growing {focus} in a small garden, When to plant {focus}, Feeding and watering {focus},
    Pests that trouble {focus}, Winter care of {focus}, Old varieties of {focus}`),
  sentences: [
    "[Plant|Set out] {focus} in {month}, about {number} inches apart, in {soil}.",
    "A [layer|barrowful] of {feed} keeps the roots [moist|cool|fed] and [saves|cuts down on] {job}.",
    "[Watch for|Guard against] {pest}, which can [ruin|set back] young {focus} within {number} days.",
    "In {soil}, {focus} [need|repay] regular {job} [all summer|until the leaves fall].",
    "[Many gardeners|Allotment holders] grow {focuses} [alongside|in the next row] to [confuse|keep off] {pest}.",
    "[Seedlings|Cuttings|Young plants] [do best|come on quickly] in a [greenhouse|cold frame] with a little {feed}.",
    "[An hour|A morning] of {job} in {month} [pays off|is rewarded] with [stronger shoots|a longer season].",
    "[Dig|Fork] in {feed} [before|well ahead of] planting, and [label|net] each row of {focus}.",
    "The garden [looks its best|is at its busiest] when the {focus} and {focuses} [come into leaf|are in flower].",
  ],
};

/** An off-topic subject. */
export const RAILWAYS: Subject = {
  name: "railways",
  focuses: list(
    `steam locomotives, sleeper trains, signal boxes, branch lines, viaducts, dining cars, mountain railways,
    goods yards, trams, country stations, diesel railcars, turntables`,
  ),
  lists: {
    part: list("boilers, bogies, couplings, rails, brakes, platforms, points, semaphore arms"),
    load: list("coal, milk, mail, timber, slate, holiday crowds, livestock"),
    crew: list("drivers, guards, porters, fitters, signallers, track gangs"),
    line: list("the coast line, the main line, a narrow-gauge route, the valley branch, the summit section"),
  },
  titles: list(`A short history of {focus}, Restoring {focus}, How {focus} work, The last days of {focus},
    Modelling {focus}, A long journey in search of {focus}`),
  sentences: [
    "On {line}, {focus} [served|were in use] for {number} years, [mostly|chiefly] for trains of {load}.",
    "The {crew} [inspected|greased|repaired] the {part} [every morning|between trains|each week].",
    "[Volunteers|Railway societies] have [rescued|rebuilt] {number} {focus}, with their original {part}.",
    "The timetable for {month} [allowed|gave] {number} minutes for [loading|shunting wagons of] {load}.",
    "When {line} was [electrified|closed|relaid], {focus} [gave way to|outlasted] {focuses}.",
    "Worn {part} [slowed|held up] the trains, and the {crew} [wrote to|complained to] the railway company.",
    "Passengers [remember|still ask about] the {focus} [at the junction|near the terminus] of {line}.",
    "[Engineers|The works] [tried|ordered] heavier {part} as the traffic in {load} [grew|doubled].",
    "A railway museum [shows|keeps] drawings of {focus} and [tickets|lamps|uniforms] given by {crew}.",
  ],
};

/** An off-topic subject. */
export const SAILING: Subject = {
  name: "sailing",
  focuses: list(`dinghies, ketches, catamarans, gaff cutters, sloops, wooden yawls, schooners, keelboats, luggers,
    trimarans, barges, skiffs`),
  lists: {
    gear: list("the mainsail, the jib, the rudder, the anchor chain, the halyards, the centreboard, the rigging"),
    weather: list("a fresh breeze, a flat calm, sea fog, a squall, a long swell, a foul tide"),
    move: list("tacking, reefing, gybing, mooring, heaving to, launching"),
    water: list("the estuary, the harbour mouth, the outer channel, a sheltered bay, the sound, open water"),
  },
  titles: list(`Learning to sail {focus}, Laying up {focus} for the winter, Racing {focus}, Buying second-hand {focus},
    Heavy weather in {focus}, A coastal passage with {focus}`),
  sentences: [
    "In {weather}, {focus} [make|can hold] {number} knots across {water}.",
    "[Check|Rinse|Overhaul] {gear} before {move}, and [again|once more] at the end of {month}.",
    "The crew [practises|talks through] {move} in {water} until [it is second nature|nobody needs orders].",
    "[Compared with|Next to] {focuses}, {focus} are [lively|forgiving|wet] boats in {weather}.",
    "A [careful|good] skipper [reads the chart|studies the tide tables] before [entering|leaving] {water}.",
    "The boatyard [needs|asks for] {number} days to [varnish the hull|step the mast] and see to {gear}.",
    "At the regatta, {number} {focus} [started|rounded the buoy] in {weather}.",
    "[Clumsy|Late] {move} [strains|can damage] {gear}, [most of all|not least] on older {focus}.",
    "[Sailors|Owners] of {focus} [like to anchor|often wait] in {water} when {weather} is forecast.",
  ],
};

/** Word lists for every subject. */
export const COMMON_LISTS: Record<string, string[]> = {
  month: list("March, April, May, June, August, September, October, November"),
  number: list("three, four, five, six, seven, eight, nine, ten, eleven, twelve, fourteen, fifteen"),
};
