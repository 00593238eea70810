# PostgreSQL and workers. See docs/deployment.md.
name: nodbot

services:
  nodbot:
    extends:
      file: compose.yaml
      service: nodbot
    command: [worker]
    environment:
      NODBOT_DATABASE: postgresql://nodbot:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/nodbot
    depends_on:
      postgres:
        condition: service_healthy
    deploy:
      replicas: ${WORKERS:-2}

  postgres:
    image: postgres:15-bookworm
    # A lost worker's locks are freed only when its connection is found dead.
    command: [postgres, -c, tcp_keepalives_idle=10, -c, tcp_keepalives_interval=5, -c, tcp_keepalives_count=3]
    restart: unless-stopped
    environment:
      POSTGRES_USER: nodbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=nodbot]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data
    logging:
      driver: local

volumes:
  data:
  postgres:
