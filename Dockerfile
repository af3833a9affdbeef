# The service. docs/deployment.md says how to run it.
FROM python:3.11-slim-bookworm

ARG APP=/opt/citeground
ARG DATA=/data

RUN --mount=type=cache,target=/var/lib/apt/lists \
    apt-get update -qq && apt-get install -y -qq --no-install-recommends tesseract-ocr tesseract-ocr-ukr

WORKDIR $APP
COPY pyproject.toml requirements.lock README.md LICENSE source/
COPY src source/src
RUN python3 -m venv venv \
    && venv/bin/pip install -q --no-cache-dir --constraint source/requirements.lock "./source[postgres,llm]" \
    && install -d -m 700 -o 10001 -g 10001 "$DATA"

ENV PATH=$APP/venv/bin:$PATH HOME=$DATA XDG_DATA_HOME=$DATA
VOLUME $DATA
WORKDIR $DATA
USER 10001:10001

EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python3", "-c", "import httpx; httpx.get('http://127.0.0.1:8000/healthz', trust_env=False).raise_for_status()"]
ENTRYPOINT ["citeground"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
