# Maple's team server with PostgreSQL, behind Caddy for https. The settings go in .env, as docs/deploying.md shows.
name: maple

services:
  maple:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      MAPLE_URL: https://${MAPLE_DOMAIN:?Set it in .env to the host name of the server, such as maple.example.com}
      DATABASE_URL: postgres://maple@postgres:5432/maple
      # Apart from the address, in which characters such as @, / and # would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env to a long random password}
      # These are optional. Each reaches the server only if it is set.
      MAPLE_SMTP_URL:
      MAPLE_MAIL_FROM:
      MAPLE_NOTIFY_PRIVATE:
      MAPLE_NOTIFY_QUIET_SECONDS:
      MAPLE_GITHUB_CLIENT_ID:
      MAPLE_GITHUB_API:
      MAPLE_TRUSTED_AUTHORS:
      MAPLE_GATE_APP_ID:
      MAPLE_GATE_PRIVATE_KEY:
      MAPLE_GATE_WEBHOOK_SECRET:
      MAPLE_REQUIRE_APPROVAL:
      MAPLE_STORE:
      GITHUB_TOKEN:
      MAPLE_S3_URL:
      MAPLE_S3_ACCESS_KEY_ID:
      MAPLE_S3_SECRET_ACCESS_KEY:
      MAPLE_S3_SESSION_TOKEN:
      MAPLE_S3_REGION:
    ports:
      # Plain http, so only for a proxy of your own on this machine.
      - 127.0.0.1:6275:6275
    volumes:
      - files:/data

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: maple
      POSTGRES_DB: maple
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env to a long random password}
    healthcheck:
      # Over TCP, because the image sets a new database up with a server that listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, maple]
      interval: 5s
      start_period: 60s
    volumes:
      - database:/var/lib/postgresql/data

  # Remove this service if the machine has a proxy already.
  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - maple
    environment:
      MAPLE_DOMAIN:
    ports:
      # Port 80 only redirects to https, and answers the certificate authority.
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  files:
  database:
  certificates:
