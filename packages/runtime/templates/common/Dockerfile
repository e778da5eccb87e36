ARG BUILD_IMAGE=docker.io/library/node:24-slim
# Needs only Node on its PATH.
ARG RUNTIME_IMAGE=docker.io/library/node:24-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY package*.json ./
COPY vendor vendor
RUN npm install --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && mkdir /compile-cache

FROM ${RUNTIME_IMAGE}
WORKDIR /app
COPY --from=build /src/dist/ ./
COPY --from=build --chown=65532:65532 /compile-cache /compile-cache
# A number, so that the kubelet can check runAsNonRoot.
USER 65532:65532
EXPOSE 9440
# Compiles the bundle ahead: the first import exits before the second can run. That takes a tenth off a start as this
# user, on a CPU with the features of the one that built the image. Anywhere else, Node ignores the cache.
ENV NODE_COMPILE_CACHE=/compile-cache
RUN ["node", "--max-semi-space-size=4", "--input-type=module", "--eval", "import 'data:text/javascript,process.exit()'; import '/app/main.mjs';"]
# With the flag below, these keep the memory down. V8's compilers work in blocks of 32 kB, which glibc gives back to the
# system only if each is mapped on its own.
ENV MALLOC_ARENA_MAX=1
ENV MALLOC_MMAP_THRESHOLD_=32768
ENTRYPOINT ["node", "--max-semi-space-size=4", "main.mjs"]
