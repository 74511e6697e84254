# Steelyard with PostgreSQL. docs/operations.md says what to put in .env.
services:
  steelyard:
    build: .
    init: true
    restart: unless-stopped
    # Requests in flight get 20 seconds to finish.
    stop_grace_period: 30s
    ports:
      # For a proxy on this machine, which adds TLS.
      - "127.0.0.1:3000:3000"
    environment:
      STEELYARD_PUBLIC_URL: ${STEELYARD_PUBLIC_URL:-http://localhost:3000}
      STEELYARD_SECRET_KEY: ${STEELYARD_SECRET_KEY:?Set it in .env}
      STEELYARD_DATABASE_URL: postgresql://steelyard:${POSTGRES_PASSWORD:?Set it in .env}@postgres/steelyard
    volumes:
      - steelyard:/data
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: steelyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=steelyard"]
      interval: 5s
      retries: 12

volumes:
  steelyard:
  postgres:
