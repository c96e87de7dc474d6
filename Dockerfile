# Classic syntax only: the runner builds this with whatever Docker its host has.
FROM docker.io/library/golang:1.26-alpine AS build
WORKDIR /src
COPY . .
ARG VERSION=""
# A runner has no layer cache, so a separate "go mod download" would save nothing
# and fetch the test modules too. "go build" fetches what the binary imports.
RUN CGO_ENABLED=0 go build -trimpath -buildvcs=false \
      -ldflags "-s -w${VERSION:+ -X main.version=$VERSION}" \
      -o /image/dreamcheck ./cmd/dreamcheck \
 && mkdir -p /image/etc/ssl/certs \
 && cp /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ \
 && mkdir -m 1777 /image/tmp

FROM scratch
COPY --from=build /image/ /
# No USER: the runner's mounts need root. No shell: it could drop INPUT_FAIL-ON.
ENTRYPOINT ["/dreamcheck"]
CMD ["action"]
