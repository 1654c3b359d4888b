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

volumes:
  data:
  certificates:
