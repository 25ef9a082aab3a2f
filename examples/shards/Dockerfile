# Godwit with all its packages. The context is the root of a checkout.
FROM denoland/deno:2.9.6
RUN mkdir /data && chown deno /data
WORKDIR /godwit
COPY --chown=deno . .
USER deno
ENV DENO_NO_PACKAGE_JSON=1
RUN deno run -A --frozen cli.ts setup
# The task has the settings that bound memory.
ENTRYPOINT ["deno", "task", "--quiet", "godwit"]
