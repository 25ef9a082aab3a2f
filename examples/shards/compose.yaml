# Three shards and their broker. In this folder:
#   SEED=https://example.org TOPIC="bird migration" docker compose up --build
# docs/shards.md says how to look at the crawl, and how to merge it.
name: godwit-shards

x-shard: &shard
  build:
    context: ../..
    dockerfile: examples/shards/Dockerfile
  depends_on: [broker]
  # A shard that has ended with the crawl exits with 0, and stays stopped.
  restart: on-failure:5
  init: true
  configs:
    - { source: options, target: /etc/godwit.yaml }

services:
  # It has no login, so it publishes no port.
  broker:
    image: nats:2.11
    command: [--jetstream, --store_dir, /data]
    restart: unless-stopped
    volumes: ["broker:/data"]
  shard-1:
    <<: *shard
    command: [crawl, --config, /etc/godwit.yaml, --shard, 1/3, --dir, /data/crawl]
    volumes: ["shard-1:/data"]
  shard-2:
    <<: *shard
    command: [crawl, --config, /etc/godwit.yaml, --shard, 2/3, --dir, /data/crawl]
    volumes: ["shard-2:/data"]
  shard-3:
    <<: *shard
    command: [crawl, --config, /etc/godwit.yaml, --shard, 3/3, --dir, /data/crawl]
    volumes: ["shard-3:/data"]

configs:
  options:
    content: |
      cluster: nats://broker:4222/crawl
      seeds: ["${SEED:?give a URL to start from}"]
      topic: "${TOPIC:-}"
      scope: web
      maxPages: ${MAX_PAGES:-10000}

volumes:
  broker:
  shard-1:
  shard-2:
  shard-3:
