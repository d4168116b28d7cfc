# Put REDIS_PASSWORD in .env, then: SITE=games.example.org docker compose up --detach
name: escarmouche

services:
  proxy:
    image: caddy:2.11
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE:-localhost}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [public, front]
    depends_on:
      service: {condition: service_healthy}

  service:
    build: {context: .., dockerfile: deploy/Dockerfile}
    restart: unless-stopped
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    environment:
      ESCARMOUCHE_REDIS_URL: redis://:${REDIS_PASSWORD:?set it to letters and digits}@valkey:6379
      ESCARMOUCHE_WORKERS: ${WORKERS:-2}
      ESCARMOUCHE_OPERATOR_KEY: ${OPERATOR_KEY:-}
      ESCARMOUCHE_TRUSTED_PROXY: 172.30.57.0/24
    networks: [front, back]
    depends_on:
      valkey: {condition: service_healthy}

  valkey:
    image: valkey/valkey:9.1
    restart: unless-stopped
    command: [valkey-server, /etc/valkey/valkey.conf, --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 5m
    volumes:
      - ./valkey.conf:/etc/valkey/valkey.conf:ro
      - games:/data
    networks: [back]

networks:
  public: {}
  front:
    internal: true
    ipam:
      config: [{subnet: 172.30.57.0/24}]
  back:
    internal: true

volumes:
  certificates: {}
  games: {}
