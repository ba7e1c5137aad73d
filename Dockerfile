FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/schema.sql ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/views views
COPY --from=build /app/assets assets
RUN install -d -m 700 -o node -g node /data \
  && chmod +x dist/src/cli.js \
  && ln -s /app/dist/src/cli.js /usr/local/bin/ourlist
ENV NODE_ENV=production HOST=0.0.0.0 OURLIST_DATA=/data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT ?? 3000}/healthz`).then((r) => process.exit(+!r.ok))"]
CMD ["ourlist", "serve"]
