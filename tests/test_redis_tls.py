import socketserver
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
import redis
from celery import Celery
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from kombu.exceptions import OperationalError

from prefsite.environment import redis_url


def write_certificate(path):
    """Self-signed, for localhost, with its key."""
    key, name, now = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=test"),
        datetime.now(UTC),
    )
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)


@pytest.fixture
def listener(tmp_path):
    """Speaks TLS on loopback, notes the first thing that it is sent, and hangs up."""
    certificate, context = tmp_path / "server.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    write_certificate(certificate)
    context.load_cert_chain(certificate)

    def listen(connection, address, server):
        with suppress(OSError), context.wrap_socket(connection, server_side=True) as secured:
            server.heard += secured.recv(1000)

    with socketserver.TCPServer(("127.0.0.1", 0), listen) as server:
        server.heard, server.certificate = b"", certificate
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def connect_broker(url):
    Celery(broker=url, set_as_current=False).connection().ensure_connection(max_retries=0)


def connect_counter(url):
    redis.from_url(url).ping()


@pytest.mark.parametrize("connect", [connect_broker, connect_counter])
@pytest.mark.parametrize(
    ("host", "is_trusted", "is_told"),
    [("localhost", False, False), ("127.0.0.1", True, False), ("localhost", True, True)],
)
def test_only_a_verified_server_is_sent_the_password(listener, connect, host, is_trusted, is_told):
    query = f"?ssl_ca_certs={listener.certificate}" if is_trusted else ""
    with pytest.raises((OperationalError, redis.ConnectionError)):
        connect(redis_url(f"rediss://:invented@{host}:{listener.server_address[1]}/0{query}"))
    assert (b"invented" in listener.heard) == is_told


def test_a_misspelt_requirement_is_refused_and_not_read_as_none():
    with pytest.raises(ValueError, match="ssl_cert_reqs"):
        redis_url("rediss://localhost/0?ssl_cert_reqs=Required")
