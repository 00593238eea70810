# PostgreSQL and workers. See docs/running/deployment.md.
name: nodbot

x-process: &process
  extends:
    file: compose.yaml
    service: nodbot
  environment:
    NODBOT_DATABASE: postgresql://nodbot:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/nodbot
  depends_on:
    postgres:
      condition: service_healthy

services:
  # It polls and keeps the time, which a worker never does. It runs turns only while there is no worker.
  nodbot:
    <<: *process

  worker:
    <<: *process
    command: [worker]
    deploy:
      replicas: ${WORKERS:-2}

  ollama:
    extends:
      file: compose.yaml
      service: ollama

  postgres:
    image: postgres:15-bookworm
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
  ollama:
  postgres:
