ARG BASE=python:3.13-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements/runtime.txt ./
# Wheels only, so that a Raspberry Pi needs no compiler.
RUN python -m venv /opt/leadline \
    && /opt/leadline/bin/pip install --only-binary :all: --no-deps -r runtime.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY migrations migrations
COPY rules rules
RUN /opt/leadline/bin/pip install --no-deps . \
    && /opt/leadline/bin/pip check \
    && /opt/leadline/bin/pip uninstall --yes pip

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data leadline \
    && install -d -o leadline -g leadline /data
COPY --from=build /opt/leadline /opt/leadline
# Not DATABASE_URL, which a blank line in .env would override, moving the data off the volume.
ENV XDG_DATA_HOME=/data PATH=/opt/leadline/bin:/usr/local/bin:/usr/bin:/bin PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["leadline", "health"]
CMD ["leadline"]
