# What the compose files share. Your own settings go in a file named .env beside this one.

x-lasting: &lasting
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

services:
  lasting: *lasting

  hall:
    <<: *lasting
    build:
      context: ..
      dockerfile: docker/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      # The same as --private: newcomers need an invite.
      BOARDHALL_PRIVATE: ${BOARDHALL_PRIVATE:-true}
      BOARDHALL_DATA: /data
    read_only: true
    cap_drop: [ALL]
