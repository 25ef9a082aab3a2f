// Writes the unpacked manuals of Debian 12 as the JSON Lines that `readWeb` reads, one site a manual. Their topics' labels
// are rules on paths, which a language model wrote from the pages' titles. For training/data/manual_topics.jsonl:
//
//   apt-get download apache2-doc cmake-doc debian-handbook gimp-help-ja gimp-help-ru grass-doc \
//     libcommons-math3-java-doc libeigen3-doc lilypond-doc-html-de lilypond-doc-html-fr linux-doc-6.1 maxima-doc \
//     octave-doc postfix-doc python-astropy-doc python-celery-doc qtbase5-doc-html wireshark-doc
//   for deb in *.deb; do dpkg -x $deb unpacked; done
//   deno run -A datasets/debian_manuals.ts unpacked > pages.jsonl
//
// bench/data/test_topics.jsonl needs git-doc, installation-guide-amd64, python-sqlalchemy-doc and sqlite3-doc instead.
import { globSync } from "node:fs";

/** Each site's folder under usr/share, and the globs of its pages there. */
const SITES: Record<string, [folder: string, ...globs: string[]]> = {
  "apache-fr": ["doc/apache2-doc/manual/fr", "**/*.html"],
  "astropy": ["doc/python-astropy-doc/html", "*.html", "[a-z]*/**/*.html"],
  "celery": ["doc/python-celery-doc/html", "**/*.html"],
  "cmake": [
    "doc/cmake-data/html",
    "*.html",
    "{command,cpack_gen,envvar,generator,guide,manual,module,policy,release}/**/*.html",
  ],
  "commons-math": ["doc/libcommons-math3-java/api", "*.html", "org/**/!(class-use)/!(package-frame|package-use).html"],
  "eigen": ["doc/libeigen3-dev/html", "*.html"],
  "gimp-ja": ["gimp/2.0/help/ja", "*.html"],
  "gimp-ru": ["gimp/2.0/help/ru", "*.html"],
  "git": ["doc/git-doc", "**/*.html"],
  "grass": ["doc/grass-doc/html", "*.html"],
  "handbook-es": ["doc/debian-handbook/html/es-ES", "*.html"],
  "installing-it": ["doc/installation-guide-amd64/it", "*.html"],
  "installing-ko": ["doc/installation-guide-amd64/ko", "*.html"],
  "installing-sv": ["doc/installation-guide-amd64/sv", "*.html"],
  "lilypond-de": ["doc/lilypond/html/Documentation", "{essay,extending,learning,notation,usage,web}/*.de.html"],
  "lilypond-fr": ["doc/lilypond/html/Documentation", "{learning,notation,usage,web}/*.fr.html"],
  "linux": ["doc/linux-doc-6.1/html", "*.html", "{admin-guide,filesystems,networking,process}/**/*.html"],
  "linux-zh": ["doc/linux-doc-6.1/html/translations/zh_CN", "**/*.html"],
  "maxima": ["doc/maxima-doc/html", "*.html"],
  "octave": ["doc/octave/octave.html", "*.html"],
  "postfix": ["doc/postfix/html", "*.html"],
  "qt": ["qt5/doc", "{qtsql,qtwidgets}/*.html"],
  "sqlalchemy": ["doc/python-sqlalchemy-doc/html", "*.html", "[a-z]*/**/*.html"],
  "sqlite": ["doc/sqlite3", "**/*.html"],
  "wireshark": ["doc/wireshark", "{wsdg,wsug}_html_chunked/*.html"],
};
const MAX_PAGE_BYTES = 400_000;
const CONTENTS = /(^|\/)index\.|_toc\./;
// Texinfo writes a redirect page for every anchor, and Doxygen a listing for every source file and class.
const REDIRECT = /<meta http-equiv="refresh"/i;
const LISTING = /(_source|-members)\.html$/;

for (const [site, [folder, ...globs]] of Object.entries(SITES)) {
  const root = `${Deno.args[0]}/usr/share/${folder}`;
  for (const path of globSync(globs, { cwd: root }).sort()) {
    const bytes = Deno.readFileSync(`${root}/${path}`);
    const html = new TextDecoder().decode(bytes);
    if (REDIRECT.test(html) || LISTING.test(path)) continue;
    if (bytes.length <= MAX_PAGE_BYTES || CONTENTS.test(path)) {
      console.log(JSON.stringify({ site, path: `/${path}`, html }));
    }
  }
}
