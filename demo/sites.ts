import { ASTRONOMY, BAKING, BIRD_MIGRATION, GARDENING, RAILWAYS, SAILING, type Subject } from "./subjects.ts";

/** A part of a site with articles on one subject. */
export interface Section {
  /** Its name in the menu, which does not always give the subject away. */
  label: string;
  subject: Subject;
  articles: number;
}

/** One site of the demo web. */
export interface Site {
  name: string;
  title: string;
  /** Used when it is free, so that a demo crawl can be resumed. */
  port: number;
  sections: Section[];
}

const section = (label: string, subject: Subject, articles: number): Section => ({ label, subject, articles });

/** The demo web's sites. Most mix the demo's topic with other subjects. */
export const SITES: Site[] = [
  {
    name: "notebook",
    title: "The Field Notebook",
    port: 28461,
    sections: [
      section("Garden", GARDENING, 30),
      section("Night sky", ASTRONOMY, 18),
      section("Bird migration", BIRD_MIGRATION, 36),
    ],
  },
  {
    name: "estuary",
    title: "Coast and Estuary",
    port: 28462,
    sections: [
      section("Boats", SAILING, 40),
      section("Shore birds", BIRD_MIGRATION, 26),
      section("Galley", BAKING, 12),
    ],
  },
  {
    name: "almanac",
    title: "A Country Almanac",
    port: 28463,
    sections: [
      section("Stargazing", ASTRONOMY, 34),
      section("Plot and border", GARDENING, 22),
      section("Comings and goings", BIRD_MIGRATION, 18),
    ],
  },
  {
    name: "weekend",
    title: "Weekend Projects",
    port: 28464,
    sections: [section("Baking", BAKING, 40), section("Railways", RAILWAYS, 24)],
  },
  {
    name: "journeys",
    title: "Long Journeys",
    port: 28465,
    sections: [
      section("By rail", RAILWAYS, 28),
      section("By sea", SAILING, 12),
      section("On the wing", BIRD_MIGRATION, 12),
    ],
  },
];
