# Build from the repository's root: docker build -f docker/Dockerfile .

# Any image with Rust, a C compiler, a static C library and CA certificates will do.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-slim-bookworm
ARG RUN_IMAGE=scratch

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
# Naming the target keeps `crt-static` away from build scripts and macros.
# There are no cache mounts, because Docker without its buildx plugin refuses them.
RUN set -eu; \
    target="$(rustc --print host-tuple)"; \
    RUSTFLAGS="-C target-feature=+crt-static" \
      cargo build --release --locked --package boardhall --bin boardhall \
        --target "$target" --target-dir /target; \
    install -D -s "/target/$target/release/boardhall" /image/usr/local/bin/boardhall; \
    install -D -m 644 LICENSE /image/usr/share/doc/boardhall/LICENSE; \
    install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt; \
    echo "hosts: files dns" >/image/etc/nsswitch.conf; \
    install -d -m 700 /data; \
    rm -rf /target

FROM ${RUN_IMAGE}
LABEL org.opencontainers.image.title="Boardhall" \
      org.opencontainers.image.description="A game server for draughts, nine men's morris, xiangqi and Junqi" \
      org.opencontainers.image.licenses="MIT"
COPY --from=build /image/ /
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /data /data
ENV PATH=/usr/local/bin:/usr/bin:/bin \
    BOARDHALL_LISTEN=0.0.0.0:8080 \
    BOARDHALL_DATA=/data
USER 65532:65532
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=10s --start-period=30s CMD ["boardhall", "health"]
ENTRYPOINT ["boardhall"]
CMD ["serve"]
