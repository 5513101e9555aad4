# One image for all four services. From the repository's root:
#   docker build -f deploy/Dockerfile -t trodden .

# Any Debian, bookworm or later.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS system
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        ca-certificates tini python3 python3-venv libatomic1 libgl1 libglib2.0-0 \
        chromium fonts-liberation fonts-noto-cjk fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home trodden \
    && install -d -m 700 -o trodden -g trodden /var/lib/trodden \
    && python3 -m venv /opt/trodden
ENV PATH=/opt/trodden/bin:$PATH

# A stage of its own, so that only a change to the dependencies installs them again.
FROM system AS requirements
COPY pyproject.toml ./
RUN python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
print(*sorted(project["dependencies"] + project["optional-dependencies"]["server"]), sep="\n")' \
    > /requirements.txt

FROM system AS wheel
COPY . /source
RUN pip wheel --quiet --no-cache-dir --no-deps --wheel-dir /wheel /source

FROM system
COPY --from=requirements /requirements.txt /opt/trodden/
# Playwright brings its own Node.js, which must find its libraries here.
RUN pip install --quiet --no-cache-dir --requirement /opt/trodden/requirements.txt \
    && playwright --version
COPY --from=wheel /wheel /opt/trodden/wheel
RUN pip install --quiet --no-cache-dir --no-deps /opt/trodden/wheel/*.whl

# A number, so that Kubernetes can see that it is not root.
USER 10001:10001
ENV HOME=/home/trodden TRODDEN_HOME=/var/lib/trodden PYTHONUNBUFFERED=1
# Only in a container may Chromium do without a sandbox that it cannot have.
ENV container=oci
WORKDIR /home/trodden
# tini reaps the processes that Chromium leaves behind.
ENTRYPOINT ["tini", "--", "trodden"]
CMD ["--help"]
