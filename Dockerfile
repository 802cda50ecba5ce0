FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --create-home --uid 1000 hardtack \
    && install -d -o hardtack -m 700 /data

USER hardtack
ENV HARDTACK_DATA_DIR=/data
VOLUME /data
ENTRYPOINT ["hardtack"]
