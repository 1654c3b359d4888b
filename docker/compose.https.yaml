# A private hall (--private) behind Caddy, which gets and renews its certificate.
# It has the same data as compose.yaml. docs/hosting.md is the guide.
name: boardhall

services:
  hall:
    extends: { file: services.https.yaml, service: hall }
    volumes: ["data:/data"]

  proxy:
    extends: { file: services.https.yaml, service: proxy }
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro,z", "certificates:/data"]
    depends_on: [hall]

networks:
  # Without IPv6 here, Docker would pass all IPv6 visitors on from one address, with one limit.
  public:
    enable_ipv6: ${HALL_IPV6:-true}
    ipam: { config: [{ subnet: "fdb0:a2d4:a110:1::/64" }] }

volumes:
  data:
  certificates:
