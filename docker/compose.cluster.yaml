# A private hall (--private) on two nodes, with PostgreSQL, NATS and Caddy.
# The file .env needs HALL_DOMAIN, HALL_DATABASE_PASSWORD and HALL_BUS_PASSWORD. The passwords
# go into URLs, so keep to letters and digits. docs/cluster.md is the guide.
name: boardhall-cluster

x-database-password: &database-password ${HALL_DATABASE_PASSWORD:?write HALL_DATABASE_PASSWORD=... in the file .env}
x-bus-password: &bus-password ${HALL_BUS_PASSWORD:?write HALL_BUS_PASSWORD=... in the file .env}

x-node: &node
  extends: { file: services.https.yaml, service: hall }
  environment:
    # Without TLS, because `inner` does not leave this machine.
    BOARDHALL_DATABASE_URL: postgres://boardhall:${HALL_DATABASE_PASSWORD:-}@database/boardhall?sslmode=disable
    BOARDHALL_NATS_URL: nats://boardhall:${HALL_BUS_PASSWORD:-}@bus:4222
  networks: [public, inner]
  depends_on:
    database: { condition: service_healthy }
    bus: { condition: service_healthy }

services:
  node1: *node
  node2: *node

  database:
    extends: { file: services.yaml, service: lasting }
    image: docker.io/library/postgres:17-bookworm
    environment:
      POSTGRES_USER: boardhall
      POSTGRES_PASSWORD: *database-password
      POSTGRES_DB: boardhall
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [inner]
    shm_size: 256m
    healthcheck:
      # Over TCP, which the image opens only once the database has been made.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=boardhall]
      interval: 5s
      start_period: 60s

  bus:
    extends: { file: services.yaml, service: lasting }
    image: docker.io/library/nats:2-alpine
    command: [nats-server, --http_port, "8222", --user, boardhall, --pass, *bus-password]
    networks: [inner]
    user: "65532:65532"
    read_only: true
    cap_drop: [ALL]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 5s

  proxy:
    extends: { file: services.https.yaml, service: proxy }
    volumes: ["./Caddyfile.cluster:/etc/caddy/Caddyfile:ro,z", "certificates:/data"]
    depends_on: [node1, node2]

networks:
  # Without IPv6 here, Docker would pass all IPv6 visitors on from one address, with one limit.
  public:
    enable_ipv6: ${HALL_IPV6:-true}
    ipam: { config: [{ subnet: "fdb0:a2d4:a110:2::/64" }] }
  inner:
    internal: true

volumes:
  database:
  certificates:
