# From the repository's root: docker build -f deploy/Dockerfile -t antfront-server .
FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN rustup target add wasm32-unknown-unknown && cargo build --release --locked -p antfront-server --features page

FROM debian:bookworm-slim
# To reach a certificate authority.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
RUN useradd --uid 10001 antfront && install -d -o antfront -m 0700 /data
COPY --from=build /source/target/release/antfront-server /usr/local/bin/
USER 10001
ENV ANTFRONT_DATA_DIR=/data
VOLUME /data
EXPOSE 26870/tcp 26870/udp
ENTRYPOINT ["antfront-server"]
