# From the project's root: docker build -f deploy/Dockerfile -t escarmouche:1.0.0 .
FROM python:3.11-slim AS build
# The compiler is for the rules, and stays in this stage.
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev
RUN pip install --no-cache-dir "uv==0.13.15"
ENV UV_PROJECT_ENVIRONMENT=/opt/escarmouche UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy XDG_CACHE_HOME=/opt/cache
WORKDIR /src
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-cache --no-dev --no-install-project
COPY README.md LICENSE hatch_build.py ./
COPY scripts scripts
COPY domain domain
COPY messages messages
COPY service service
COPY api api
# Valkey is installed now, so that a container given no Redis needs no network to start.
RUN uv sync --locked --no-cache --no-dev --no-editable \
    && /opt/escarmouche/bin/python -c "from escarmouche_service.embedded.binary import server_binary; server_binary()"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home escarmouche && install -d -o escarmouche /data
COPY --from=build /opt /opt
ENV PATH=/opt/escarmouche/bin:$PATH XDG_CACHE_HOME=/opt/cache XDG_DATA_HOME=/data
ENV ESCARMOUCHE_HOST=0.0.0.0 ESCARMOUCHE_PORT=8000
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', os.environ['ESCARMOUCHE_PORT']); c.request('GET', '/health/ready'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["escarmouche"]
CMD ["serve"]
