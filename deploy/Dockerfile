# Built from the top of the repository: docker build -f deploy/Dockerfile -t nodbot .
FROM python:3.11-slim-bookworm AS build
# Such as "voice,ocr".
ARG EXTRAS=""
WORKDIR /source
RUN pip install --no-cache-dir uv==0.13.15
COPY . .
RUN uv venv /opt/nodbot \
    && uv pip install --no-cache --python /opt/nodbot --constraints requirements.lock ".[${EXTRAS}]"

FROM python:3.11-slim-bookworm
# The runner of the built-in model needs libgomp. Debian's mirrors keep no older version to pin.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --no-log-init --uid 10001 --user-group --home-dir /data nodbot \
    && install -d -o nodbot -g nodbot -m 0700 /data
COPY --from=build /opt/nodbot /opt/nodbot
# The home lies inside the volume, with downloaded models beside it.
ENV PATH=/opt/nodbot/bin:$PATH \
    NODBOT_HOME=/data/nodbot \
    NODBOT_MONITOR=0.0.0.0:9417 \
    PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 9417
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 9417, timeout=5); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["nodbot"]
CMD ["run"]
