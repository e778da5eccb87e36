ARG BUILD_IMAGE=docker.io/library/node:24-slim
# Needs only Node on its PATH.
ARG RUNTIME_IMAGE=docker.io/library/node:24-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY package*.json ./
COPY vendor vendor
RUN npm install --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build

FROM ${RUNTIME_IMAGE}
WORKDIR /app
COPY --from=build /src/dist/ ./
# A number, so that the kubelet can check runAsNonRoot.
USER 65532:65532
EXPOSE 9440
# Both keep the peak memory down.
ENV MALLOC_ARENA_MAX=1
ENTRYPOINT ["node", "--max-semi-space-size=4", "main.mjs"]
