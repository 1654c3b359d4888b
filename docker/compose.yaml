# A private hall (--private) over plain HTTP, for a home network or a proxy of your own.
# docs/hosting.md is the guide.
name: boardhall

services:
  hall:
    extends: { file: services.yaml, service: hall }
    environment:
      # The same port inside and out, so that the links in the log are right.
      BOARDHALL_LISTEN: 0.0.0.0:${HALL_PORT:-8080}
    ports: ["${HALL_ADDRESS:-0.0.0.0}:${HALL_PORT:-8080}:${HALL_PORT:-8080}"]
    volumes: ["data:/data"]

volumes:
  data:
