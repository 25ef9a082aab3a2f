"""Crawl4AI without a browser, for bench/peers.ts. Arguments: the output file, requests at once, and the seeds."""

import asyncio
import json
import os
import sys

path, at_once, *seeds = sys.argv[1:]

# Without this, an import downloads a price list.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["CRAWL4AI_NO_CLOUD_NOTICE"] = "1"
os.environ["CRAWL4_AI_BASE_DIRECTORY"] = os.path.dirname(path)

from crawl4ai import AsyncWebCrawler, BrowserConfig, CacheMode, CrawlerRunConfig
from crawl4ai.async_crawler_strategy import AsyncHTTPCrawlerStrategy


async def main():
    queue, seen = asyncio.Queue(), set(seeds)
    for seed in seeds:
        queue.put_nowait(seed)
    config = CrawlerRunConfig(cache_mode=CacheMode.BYPASS, exclude_all_images=True, page_timeout=600_000, verbose=False)

    # Its own deep crawl waits for each level to end, which this queue does not.
    async def work(crawler, out):
        while True:
            url = await queue.get()
            try:
                result = await crawler.arun(url, config=config)
                # `success` is also false for a page that it has read, but takes for a challenge to bots.
                if not result.markdown or result.markdown.lstrip().startswith("Crawl4AI Error"):
                    continue
                out.write(json.dumps({"url": url, "text": result.markdown}) + "\n")
                for link in {link["href"].partition("#")[0] for links in result.links.values() for link in links} - seen:
                    seen.add(link)
                    queue.put_nowait(link)
            finally:
                queue.task_done()

    strategy = AsyncHTTPCrawlerStrategy(max_connections=int(at_once))
    async with AsyncWebCrawler(crawler_strategy=strategy, config=BrowserConfig(verbose=False)) as crawler:
        with open(path, "w") as out:
            workers = [asyncio.create_task(work(crawler, out)) for _ in range(int(at_once))]
            await queue.join()
            for worker in workers:
                worker.cancel()


asyncio.run(main())
