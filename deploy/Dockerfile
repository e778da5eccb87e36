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
RUN pnpm --filter @belay/examples run build && mkdir /compile-cache

FROM ${RUNTIME_IMAGE} AS runtime
# A number, so that the kubelet can check runAsNonRoot.
USER 65532:65532
# With each ENTRYPOINT's flag, these keep the memory down. V8's compilers work in blocks of 32 kB, which glibc
# gives back to the system only if each is mapped on its own.
ENV MALLOC_ARENA_MAX=1
ENV MALLOC_MMAP_THRESHOLD_=32768

# For charts that let you change a sidecar's image, but not its command. Any user can run it.
FROM runtime AS config-sync
COPY --from=build /src/packages/examples/dist/config-sync.js /app/config-sync.mjs
COPY --from=build --chown=65532:65532 /compile-cache /compile-cache
EXPOSE 8080
# Compiles the bundle ahead: the first import exits before the second can run. That takes a tenth off a start as this
# user, on a CPU with the features of the one that built the image. Anywhere else, Node ignores the cache.
ENV NODE_COMPILE_CACHE=/compile-cache
RUN ["node", "--max-semi-space-size=4", "--input-type=module", "--eval", "import 'data:text/javascript,process.exit()'; import '/app/config-sync.mjs';"]
ENTRYPOINT ["node", "--max-semi-space-size=4", "/app/config-sync.mjs"]

# Every example, to try out, and so without a compile cache. This stage is last, so it is built by default.
FROM runtime
COPY --from=build /src/packages/examples/dist/ /app/
# The bundles are ES modules. Without this, Node would first try each as CommonJS.
COPY --from=build /src/packages/examples/package.json /app/
WORKDIR /app
EXPOSE 9440
# No shell or init comes first: Node is PID 1, and the manager handles SIGTERM itself.
ENTRYPOINT ["node", "--max-semi-space-size=4"]
CMD ["webapp.js"]
