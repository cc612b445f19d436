"""Against a PostgreSQL server of the test's own, on loopback, with a certificate for 127.0.0.1."""

import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import pytest

from bot.errors import OperatorError
from bot.storage.database import Database
from tests.support.samples import needs_postgres

INITDB = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
pytestmark = [
    needs_postgres,
    pytest.mark.skipif(not (INITDB and shutil.which("openssl")), reason="needs initdb and openssl"),
]


@pytest.fixture(scope="module")
def server():
    """Its port, and the folder with its certificate and a stranger's."""
    with tempfile.TemporaryDirectory() as folder:
        owner = "postgres" if os.getuid() == 0 else None  # PostgreSQL refuses to run as root.
        if owner:
            shutil.chown(folder, owner)

        def run(program, arguments, *more):
            command = [program, *arguments.split(), *more]
            subprocess.run(command, cwd=folder, user=owner, check=True, stdout=subprocess.DEVNULL)

        for name in ("own", "stranger"):
            key = f"-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout {name}.key"
            run(
                "openssl", f"req -x509 {key} -out {name}.pem -subj /CN=db -addext subjectAltName=IP:127.0.0.1"
            )
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        run(INITDB, "-D data --username postgres --auth trust --encoding UTF8 --no-locale --no-sync")
        tls = f"-l -c ssl_cert_file={folder}/own.pem -c ssl_key_file={folder}/own.key"
        pg_ctl = INITDB.with_name("pg_ctl")
        run(pg_ctl, "start -D data --wait --log log -o", f"-F -h 127.0.0.1 -p {port} -k {folder} {tls}")
        yield port, folder
        run(pg_ctl, "stop -D data --mode immediate")


@pytest.fixture
def connect(server, monkeypatch, tmp_path):
    port, folder = server
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)

    async def is_encrypted(options, host="127.0.0.1"):
        database = Database(f"postgresql://postgres@{host}:{port}/postgres?{options.format(folder)}")
        try:
            await database.open()
            async with database.reading() as connection:
                query = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
                return (await connection.exec_driver_sql(query)).scalar()
        finally:
            await database.close()

    return is_encrypted


@pytest.fixture(params=["in one file", "as on Windows"])
def system_certificates(request, monkeypatch):
    if request.param == "as on Windows":
        paths = ssl.get_default_verify_paths()._replace(cafile=None)
        monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)


async def test_a_server_that_the_given_certificate_vouches_for_is_used(connect):
    assert await connect("sslmode=require&channel_binding=require&sslrootcert={}/own.pem")


async def test_a_server_that_the_system_trusts_is_used(server, connect, system_certificates, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", f"{server[1]}/own.pem")
    assert await connect("sslmode=require&channel_binding=require")


@pytest.mark.parametrize(
    ("options", "host", "remedy"),
    [
        ("", "127.0.0.1", "add sslrootcert="),
        ("sslmode=require", "127.0.0.1", "add sslrootcert="),
        ("sslmode=disable", "127.0.0.1", "add sslrootcert="),
        ("sslmode=verify-ca", "127.0.0.1", "add sslrootcert="),
        ("sslrootcert={}/stranger.pem", "127.0.0.1", "add sslrootcert="),
        ("sslmode=require&sslrootcert={}/own.pem", "localhost", "use the host name on its certificate"),
        ("sslrootcert={}/missing.pem", "127.0.0.1", "name PEM files that exist"),
    ],
)
async def test_any_other_is_refused_in_one_line(connect, system_certificates, options, host, remedy):
    with pytest.raises(OperatorError, match=remedy) as raised:
        await connect(f"{options}&channel_binding=require", host)
    assert "\n" not in str(raised.value)


async def test_without_channel_binding_any_certificate_still_does(connect):
    assert await connect("sslmode=require&channel_binding=prefer")
