# From the root of the checkout:
#   docker build -f deploy/Dockerfile -t belay-examples:0.2.0 .
#   docker build -f deploy/Dockerfile -t belay-config-sync:0.2.0 --target config-sync .

# Needs Node 24, npm and a shell.
ARG BUILD_IMAGE=docker.io/library/node:24-slim
# Needs only Node 24 on its PATH.
ARG RUNTIME_IMAGE=docker.io/library/node:24-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY package.json pnpm-lock.yaml pnpm-workspace.yaml tsconfig.base.json ./
RUN npm install --global --ignore-scripts --no-audit --no-fund "$(node -p 'require("./package.json").packageManager')"
COPY packages/runtime/package.json packages/runtime/
COPY packages/examples/package.json packages/examples/
RUN pnpm install --frozen-lockfile --ignore-scripts --filter '@belay/examples...'
COPY packages packages
RUN pnpm --filter @belay/examples run build

# For charts that let you change a sidecar's image, but not its command. Any user can run it.
FROM ${RUNTIME_IMAGE} AS config-sync
COPY --from=build /src/packages/examples/dist/config-sync.js /app/config-sync.mjs
USER 65532:65532
EXPOSE 8080
ENV MALLOC_ARENA_MAX=1
ENTRYPOINT ["node", "--max-semi-space-size=4", "/app/config-sync.mjs"]

# Every example. This stage is last, so it is the one that is built by default.
FROM ${RUNTIME_IMAGE}
WORKDIR /app
# The bundles are ES modules. Without this, Node would first try each as CommonJS.
COPY --from=build /src/packages/examples/package.json ./
COPY --from=build /src/packages/examples/dist/ ./
# A number, so that the kubelet can check runAsNonRoot.
USER 65532:65532
EXPOSE 9440
# Together these take a third off the peak memory of a large sync; see docs/performance.md.
ENV MALLOC_ARENA_MAX=1
# Node's compile cache is left off: most of a start goes into Node's own modules, which it does not cover.
# No shell or init comes first: Node is PID 1, and the manager handles SIGTERM itself.
ENTRYPOINT ["node", "--max-semi-space-size=4"]
CMD ["webapp.js"]
