FROM python:3.13-slim-trixie AS build

RUN python -m venv /opt/lastcall
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY migrations migrations
COPY bot bot
RUN /opt/lastcall/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"


# Debian rather than Alpine: OpenCC has no wheels for musl.
FROM python:3.13-slim-trixie

RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin lastcall \
    && install --directory --owner lastcall --group lastcall --mode 700 /app/data
COPY --from=build /opt/lastcall /opt/lastcall

ENV PATH="/opt/lastcall/bin:$PATH" \
    PYTHONUNBUFFERED=1 \
    HEALTH_FILE=/tmp/lastcall.health
USER 10001:10001
# The default DATABASE_URL names data/lastcall.db, and backups go beside it.
WORKDIR /app
VOLUME /app/data

HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["lastcall", "health"]
CMD ["lastcall"]
