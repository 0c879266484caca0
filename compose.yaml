# docs/running.md says how to make the files in secrets/.
name: prefsite

x-prefsite: &prefsite
  build: .
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  env_file: [{path: .env, required: false}] # every setting in it reaches the containers
  environment:
    DATABASE_URL_FILE: /run/secrets/database_url
    REDIS_URL: redis://redis:6379/0
    PREFSITE_MASTER_KEY_FILE: /run/secrets/master_key
    PREFSITE_SECRET_KEY_FILE: /run/secrets/secret_key
    PREFSITE_METRICS_TOKEN_FILE: /run/secrets/metrics_token
    PREFSITE_URL: ${PREFSITE_URL:-http://localhost:8000}
    PREFSITE_LOG_FORMAT: ${PREFSITE_LOG_FORMAT:-json}
    # A proxy on this machine arrives from Docker's own network.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12}
  secrets: [database_url, master_key, secret_key, metrics_token]
  volumes:
    - home:/data
    - models:/models
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *prefsite
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 10m # the first start downloads and converts the models

  worker:
    <<: *prefsite
    command: [worker]

  beat:
    <<: *prefsite
    command: [beat]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: prefsite
      POSTGRES_PASSWORD_FILE: /run/secrets/database_password
    secrets: [database_password]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, prefsite]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that must last

volumes:
  home:
  models:
  postgres:

secrets:
  database_password: {file: secrets/database_password}
  database_url: {file: secrets/database_url}
  master_key: {file: secrets/master_key}
  metrics_token: {file: secrets/metrics_token}
  secret_key: {file: secrets/secret_key}
