# DOMAIN=baccarat.example.org docker compose --file deploy/compose.yaml up --build
name: natural-nine

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name that points at this machine}
      # Safe because no port is published: only Caddy can reach this container.
      PROXY_HOPS: "1"
      # Passed on if they are set.
      DISCORD_CLIENT_ID:
      DISCORD_CLIENT_SECRET:
      TWITCH_CLIENT_ID:
      TWITCH_CLIENT_SECRET:
      OIDC_ISSUER:
      OIDC_NAME:
      OIDC_CLIENT_ID:
      OIDC_CLIENT_SECRET:
    volumes:
      - data:/data
    restart: unless-stopped

  caddy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - site
    restart: unless-stopped

volumes:
  data:
  certificates:
