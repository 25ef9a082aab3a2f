"""Scrapy, for bench/peers.ts. Arguments: the output file, requests at once, and the seeds."""

import json
import sys

from scrapy import Request, Spider
from scrapy.crawler import CrawlerProcess

path, at_once, *seeds = sys.argv[1:]


class Site(Spider):
    name = "site"
    seen = set(seeds)

    async def start(self):
        for seed in seeds:
            yield Request(seed, dont_filter=True)

    def parse(self, response):
        # lxml's own tree, and a set of URLs, are much faster than selectors and the fingerprints of requests.
        root = response.selector.root
        out.write(json.dumps({"url": response.url, "text": root.xpath("string()")}) + "\n")
        for href in {href.partition("#")[0] for href in root.xpath("//a/@href", smart_strings=False)}:
            url = response.urljoin(href)
            if url not in self.seen:
                self.seen.add(url)
                yield Request(url, dont_filter=True)


process = CrawlerProcess(
    {
        "CONCURRENT_REQUESTS": int(at_once),
        "CONCURRENT_REQUESTS_PER_DOMAIN": int(at_once),
        "DOWNLOAD_DELAY": 0,
        "ROBOTSTXT_OBEY": False,
        "METAREFRESH_ENABLED": False,
        "REFERER_ENABLED": False,
        "HTTPPROXY_ENABLED": False,
        # Cookies would also have it download the list of public suffixes.
        "COOKIES_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "LOG_LEVEL": "ERROR",
    }
)
with open(path, "w") as out:
    process.crawl(Site)
    process.start()
