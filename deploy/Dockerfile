# Build from the repository's root: docker build --file deploy/Dockerfile .
FROM python:3.11-slim

WORKDIR /source
COPY pyproject.toml README.md requirements.txt ./
COPY table table
COPY templates templates
COPY static static
RUN pip install --no-cache-dir --requirement requirements.txt
RUN useradd --system --uid 999 nine && install --directory --owner nine /data

USER nine
WORKDIR /data
ENV DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/healthz' % os.environ.get('PORT', 8000))"]
CMD ["natural-nine", "serve", "--host", "0.0.0.0"]
