# See "Docker" in docs/operating.md.
services:
  bot:
    build: .
    image: lastcall
    pull_policy: build
    env_file: .env
    restart: unless-stopped
    stop_grace_period: 30s
    volumes:
      - data:/app/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: lastcall
      # Compose would demand a required variable even without this profile. PostgreSQL refuses an empty one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets up the database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=lastcall]
      interval: 5s
      start_period: 1m

volumes:
  data:
    # The same as in the `docker run` commands, so that either way finds the same tables.
    name: lastcall
  postgres:
