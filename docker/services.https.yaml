# What the compose files with Caddy share.

x-domain: &domain ${HALL_DOMAIN:?write HALL_DOMAIN=your.domain in the file .env}

services:
  hall:
    extends: { file: services.yaml, service: hall }
    environment:
      BOARDHALL_LISTEN: 0.0.0.0:8080
      BOARDHALL_PUBLIC_URL: https://${HALL_DOMAIN:-}
      # Docker chooses the network. No port is published, and Caddy replaces any
      # X-Forwarded-For that a client sends.
      BOARDHALL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
    networks: [public]

  proxy:
    extends: { file: services.yaml, service: lasting }
    image: docker.io/library/caddy:2
    environment:
      HALL_DOMAIN: *domain
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [public]
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    tmpfs: [/config]
