import { z } from "zod";
import { count } from "../config/quantities.ts";

/** The crawl options that apply only to `--goal forms`. The first four are its rules for leaving a site early. */
export const huntOptions = {
  siteDepth: count(0).default(4).describe("in a hunt, most links away from the page at which a site was entered"),
  depthPages: count(1).default(30).describe("in a hunt, most pages at one depth of a site"),
  formlessPages: count(1).default(15).describe("in a hunt, most pages without a new form at one depth of a site"),
  sitePages: count(1, 1000).default(50).describe("in a hunt, most pages of one site"),
  huntLearning: z.boolean().default(true).describe("learn in a hunt from the sites and links that led to forms"),
};

/** The values of `huntOptions`. */
export type HuntSettings = z.output<z.ZodObject<typeof huntOptions>>;
