# Maple's team server. docs/deploying.md says how to run it.

FROM node:22-trixie-slim AS build
WORKDIR /build
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# The package leaves `pg` to whoever wants PostgreSQL. Pruning around it keeps the version that the lock file has.
# The last step is for a checkout that only its owner may read.
RUN node scripts/build.js \
  && npm pkg set 'dependencies.pg=*' \
  && npm pkg delete devDependencies peerDependencies peerDependenciesMeta \
  && npm prune --ignore-scripts --no-audit --no-fund \
  && chmod a+r package.json LICENSE

FROM node:22-trixie-slim
ENV NODE_ENV=production
COPY --from=build /build/package.json /build/LICENSE /opt/maple/
COPY --from=build /build/node_modules /opt/maple/node_modules
COPY --from=build /build/dist /opt/maple/dist
RUN ln -s /opt/maple/dist/bin/maple.js /usr/local/bin/maple \
  && mkdir /data \
  && chown 1000:1000 /data

# The base image's user `node`. Kubernetes can tell only from a number that it is not root.
USER 1000:1000
# Without DATABASE_URL, the server keeps everything in .maple/ here.
WORKDIR /data
VOLUME /data
EXPOSE 6275
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:6275/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
# No shell and no npm stand in front of the server, so it gets SIGTERM itself.
CMD ["maple", "serve", "--listen", "0.0.0.0:6275"]
