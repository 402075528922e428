# The volumes are named after this, so the data is found even if the folder is renamed.
name: leadline

services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?copy .env.example to .env and put your token in it}
      DATABASE_URL: ${DATABASE_URL:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      SHARD_IDS: ${SHARD_IDS:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      DAILY_BACKUPS: ${DAILY_BACKUPS:-}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    logging:
      driver: local # rotates, unlike the default

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: leadline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, leadline]
      interval: 5s
      retries: 24
    logging:
      driver: local

volumes:
  data:
  postgres:
