FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/prefsite \
    && /opt/prefsite/bin/pip install --no-cache-dir --constraint /source/constraints.txt '/source[scale]'

FROM python:3.11-slim
COPY --from=build /opt/prefsite /opt/prefsite
RUN useradd --uid 1000 --create-home prefsite \
    && install --directory --owner prefsite --mode 700 /data /models
ENV PATH=/opt/prefsite/bin:$PATH PYTHONUNBUFFERED=1 PREFSITE_HOME=/data PREFSITE_MODEL_CACHE=/models
USER 1000
WORKDIR /home/prefsite
VOLUME ["/data", "/models"]
EXPOSE 8000
ENTRYPOINT ["prefsite"]
CMD ["serve", "--host", "0.0.0.0"]
