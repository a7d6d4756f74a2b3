"""Throwaway servers on loopback to publish to: git over HTTP, sshd and FTPS, and a bad network.

    with sshd() as host, relay(host.port) as network:
        place = host.place("maple", port=network.port)
        network.cut_after(10_000)
        send(place, host.secret, sender, files)  # raises Trouble
        network.restore()
        ...
        assert host.files("maple") == files

None changes anything outside its temporary folder.
"""

import base64
import datetime
import errno
import hashlib
import io
import logging
import os
import secrets
import shutil
import socket
import subprocess
import tarfile
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from queue import SimpleQueue
from socketserver import BaseRequestHandler, BaseServer, ThreadingTCPServer
from typing import Any

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519

from benchmarks.services import HOST, any_port, listening, wait_for
from tournament.publishing.places import Kind, Place
from tournament.publishing.syncing import MANIFEST

USER = "club"
NOBODY = 65534
SSHD = "/usr/sbin/sshd"
SFTP_SERVER = "/usr/lib/openssh/sftp-server"
PEM, OPEN = serialization.Encoding.PEM, serialization.NoEncryption()


class Missing(RuntimeError):
    """A program that the server needs is not installed."""


def files_in(folder: Path) -> dict[str, bytes]:
    """All but the manifest."""
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@dataclass
class Host:
    """A running server, with one user."""

    kind: Kind
    root: Path  # where the user starts
    secret: str
    port: int = 0
    host_key: str = ""
    private_key: str = ""  # which sshd takes in place of the password
    largest_file: int | None = None  # past which the disk is full
    read_only: bool = False
    overwrites: bool = True  # whether a file can be renamed over another

    def place(self, name: str, port: int | None = None) -> Place:
        address = f"{HOST}:{port or self.port}"
        return Place(self.kind, address, name, USER, host_key=self.host_key)

    def files(self, name: str) -> dict[str, bytes]:
        return files_in(self.root / name)

    def behave(
        self, *, largest_file: int | None = None, read_only: bool = False, overwrites: bool = True
    ) -> None:
        """From the next connection on. With no arguments, as a good host does."""
        self.largest_file, self.read_only, self.overwrites = largest_file, read_only, overwrites
        if self.kind == Kind.SFTP:
            limit = f"trap '' XFSZ; ulimit -f {largest_file // 512}" if largest_file else ""
            options = "-R " * read_only + "-P posix-rename" * (not overwrites)
            script = f"{limit}\nexec {SFTP_SERVER} -u 077 {options}\n"
            (self.root.parent / "sftp.sh").write_text(script)


class GitHost(Host):
    """A place's `name` is a repository, which is made empty when it is first named."""

    def place(self, name: str, port: int | None = None) -> Place:
        if not (self.root / name).exists():
            (self.root / name).mkdir()
            self.git(name, "init", "--bare", "--template=", "--initial-branch=main")
            self.git(name, "config", "uploadpack.allowFilter", "true")
            self.git(name, "config", "receive.fsckObjects", "true")
        return Place(Kind.GIT, f"http://{HOST}:{port or self.port}/{name}")

    def files(self, name: str, branch: str = "gh-pages") -> dict[str, bytes]:
        """All but manifests and `.nojekyll`."""
        if not self.git(name, "branch", "--list", branch):
            return {}
        with tarfile.open(fileobj=io.BytesIO(self.git(name, "archive", branch))) as archive:
            return {
                member.name: file.read()
                for member in archive
                if (file := archive.extractfile(member))
                and not member.name.endswith((MANIFEST, ".nojekyll"))
            }

    def git(self, name: str, *arguments: str, stdin: bytes = b"") -> bytes:
        command = ["git", "--git-dir", str(self.root / name), *arguments]
        return subprocess.check_output(command, input=stdin, env=_git_variables())


def _git_variables() -> dict[str, str]:
    return {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}


@contextmanager
def _serving(server: BaseServer) -> Iterator[None]:
    server.handle_error = lambda *_: None  # type: ignore[method-assign]  # cut connections
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    with server:
        try:
            yield
        finally:
            server.shutdown()


@contextmanager
def git_http() -> Iterator[GitHost]:
    """git's own `http-backend`, behind a token."""
    if not shutil.which("git"):
        raise Missing("git is not installed")

    class Handler(BaseHTTPRequestHandler):
        def answer(self) -> None:
            body = self.body()
            given = base64.b64decode(self.headers.get("Authorization", "").removeprefix("Basic "))
            if given.decode().partition(":")[2] != host.secret:
                return self.send_error(401)
            if host.read_only and "receive-pack" in self.path:
                return self.send_error(403)
            path, _, query = self.path.partition("?")
            variables = _git_variables() | {
                "GIT_PROJECT_ROOT": str(host.root),
                "GIT_HTTP_EXPORT_ALL": "1",
                "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
                "REMOTE_USER": USER,
                "REQUEST_METHOD": self.command,
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            }
            size = host.largest_file
            limit = f"trap '' XFSZ; ulimit -f {size // 512}; " if size else ""
            command = ["sh", "-c", f"{limit}exec git http-backend"]
            output = subprocess.run(command, input=body, env=variables, capture_output=True).stdout
            head, _, content = output.partition(b"\r\n\r\n")
            headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
            self.send_response(int(headers.pop("Status", "200")[:3]))
            for name, value in (headers | {"Content-Length": str(len(content))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)
            return None

        do_GET = do_POST = answer

        def body(self) -> bytes:
            if "Transfer-Encoding" not in self.headers:
                return self.rfile.read(int(self.headers.get("Content-Length", 0)))
            chunks = []
            while size := int(self.rfile.readline(), 16):
                chunks.append(self.rfile.read(size + 2)[:-2])
            self.rfile.readline()
            return b"".join(chunks)

        def log_message(self, *_: Any, **__: Any) -> None:
            pass

    server = ThreadingHTTPServer((HOST, 0), Handler)
    with tempfile.TemporaryDirectory(prefix="rackside-git-") as folder, _serving(server):
        host = GitHost(Kind.GIT, Path(folder), secrets.token_hex(), server.server_port)
        yield host


def _ssh_key() -> tuple[str, str]:
    key, ssh = ed25519.Ed25519PrivateKey.generate(), serialization.Encoding.OpenSSH
    private = key.private_bytes(PEM, serialization.PrivateFormat.OpenSSH, OPEN)
    public = key.public_key().public_bytes(ssh, serialization.PublicFormat.OpenSSH)
    return private.decode(), public.decode()


@contextmanager
def sshd() -> Iterator[Host]:
    """Debian's, never as root. nss_wrapper shows it a user that the machine does not have."""
    wrapper = next(Path("/usr/lib").glob("*/libnss_wrapper.so"), None)
    if not (wrapper and Path(SSHD).exists() and shutil.which("openssl")):
        raise Missing("openssh-server, libnss-wrapper and openssl are not all installed")
    as_root = os.getuid() == 0
    uid, gid = (NOBODY, NOBODY) if as_root else (os.getuid(), os.getgid())
    with tempfile.TemporaryDirectory(prefix="rackside-sshd-") as name:
        folder = Path(name)
        (host_key, host_public), (user_key, user_public) = _ssh_key(), _ssh_key()
        digest = hashlib.sha256(base64.b64decode(host_public.split()[1])).digest()
        fingerprint = "SHA256:" + base64.b64encode(digest).decode().rstrip("=")
        host = Host(Kind.SFTP, folder / "home", secrets.token_hex(), any_port(), fingerprint)
        host.private_key = user_key
        hashing = ["openssl", "passwd", "-6", "-stdin"]
        hashed = subprocess.check_output(hashing, input=host.secret, text=True).strip()
        settings = {
            "ListenAddress": f"{HOST}:{host.port}",
            "HostKey": folder / "host_key",
            "AuthorizedKeysFile": folder / "authorized",
            "Subsystem": f"sftp /bin/sh {folder}/sftp.sh",
            "ForceCommand": f"/bin/sh {folder}/sftp.sh",
            "DisableForwarding": "yes",
            "PidFile": "none",
            "StrictModes": "no",
            "UsePAM": "no",
        }
        host.root.mkdir()
        host.behave()
        for file, text in {
            "host_key": host_key,
            "authorized": user_public,
            "passwd": f"{USER}:{hashed}:{uid}:{gid}::{host.root}:/bin/sh\n",
            "group": f"{USER}:x:{gid}:\n",
            "config": "".join(f"{key} {value}\n" for key, value in settings.items()),
        }.items():
            (folder / file).touch(0o600)
            (folder / file).write_text(text)
        for path in (folder, *folder.iterdir()):
            os.chown(path, uid, gid)
        variables = {
            "LD_PRELOAD": str(wrapper),
            "NSS_WRAPPER_PASSWD": str(folder / "passwd"),
            "NSS_WRAPPER_GROUP": str(folder / "group"),
        }
        who: dict[str, Any] = {"user": uid, "group": gid, "extra_groups": []} if as_root else {}
        command = [SSHD, "-D", "-f", f"{folder}/config", "-E", f"{folder}/log"]
        with subprocess.Popen(command, env=variables, cwd=folder, **who) as server:
            try:
                wait_for(lambda: server.poll() is not None or listening(host.port))
                if server.poll() is not None:
                    raise RuntimeError((folder / "log").read_text())
                yield host
            finally:
                server.terminate()


def self_signed(file: Path) -> str:
    """Write a key and its certificate for loopback, and give the fingerprint."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name.from_rfc4514_string("CN=Maple Club")
    day = datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(HOST))]), False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, OPEN)
    file.write_bytes(private + certificate.public_bytes(PEM))
    return "SHA256:" + certificate.fingerprint(hashes.SHA256()).hex(":").upper()


@contextmanager
def ftps() -> Iterator[Host]:  # noqa: C901
    """pyftpdlib, with a self-signed certificate that is in `host.root.parent / "certificate"`."""
    from pyftpdlib.authorizers import DummyAuthorizer
    from pyftpdlib.filesystems import AbstractedFS
    from pyftpdlib.handlers import TLS_FTPHandler
    from pyftpdlib.ioloop import IOLoop
    from pyftpdlib.servers import FTPServer

    class File(io.FileIO):
        def write(self, data: Any) -> int:
            if host.largest_file and self.tell() + len(data) > host.largest_file:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return super().write(data)

    class Disk(AbstractedFS):  # type: ignore[misc]
        def open(self, filename: str, mode: str) -> File:
            return File(filename, mode, opener=lambda name, flags: os.open(name, flags, 0o600))

        def chdir(self, path: str) -> None:  # its own moves the whole process there
            if not Path(path).is_dir():
                raise OSError(errno.ENOENT, os.strerror(errno.ENOENT))
            self.cwd = self.fs2ftp(os.path.realpath(path))

        def rename(self, src: str, dst: str) -> None:
            if not host.overwrites and Path(dst).exists():
                raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
            super().rename(src, dst)

    class Users(DummyAuthorizer):  # type: ignore[misc]
        def has_perm(self, username: str, perm: str, path: str | None = None) -> bool:
            return perm in "elr" or not host.read_only

    with tempfile.TemporaryDirectory(prefix="rackside-ftps-") as name:
        certificate = Path(name) / "certificate"
        host = Host(Kind.FTPS, Path(name) / "home", secrets.token_hex())
        host.host_key = self_signed(certificate)
        host.root.mkdir()

        class Handler(TLS_FTPHandler):  # type: ignore[misc]
            authorizer, abstracted_fs, certfile = Users(), Disk, str(certificate)
            tls_control_required = tls_data_required = True
            auth_failed_timeout, ssl_context = 0, None

            def ftp_CWD(self, path: str) -> None:  # and so does this, to put it back
                try:
                    self.fs.chdir(path)
                    self.respond("250 Done.")
                except OSError:
                    self.respond("550 No such folder.")

        Handler.authorizer.add_user(USER, host.secret, str(host.root))
        log = logging.getLogger("pyftpdlib")
        log.addHandler(logging.NullHandler())
        log.propagate = False
        server, done = FTPServer((HOST, 0), Handler, IOLoop()), threading.Event()
        host.port = server.address[1]

        def serve() -> None:
            while not done.is_set():
                server.ioloop.loop(0.02, blocking=False)
            server.close_all()

        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        try:
            yield host
        finally:
            done.set()
            thread.join()


class Network:
    """Counts the bytes that go `up` to the server and `down`. FTPS's files go around it."""

    def __init__(self, delay: float) -> None:
        self.port = self.up = self.down = 0
        self.delay = delay
        self._limit: float = float("inf")
        self._links: set[socket.socket] = set()
        self._lock = threading.Lock()

    def cut_after(self, size: int) -> None:
        """Once so many more bytes have gone up, drop every connection until `restore`."""
        self._limit = self.up + size

    def restore(self) -> None:
        self._limit = float("inf")

    def join(self, client: socket.socket, port: int) -> None:
        if self.up >= self._limit:
            return
        with socket.create_connection((HOST, port)) as server:
            for link in (client, server):
                link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._links.add(client)
            back = threading.Thread(target=self._carry, args=(server, client, False), daemon=True)
            back.start()
            self._carry(client, server, True)
            back.join()
            self._links.discard(client)

    def _carry(self, source: socket.socket, target: socket.socket, up: bool) -> None:
        under_way: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

        def deliver() -> None:
            with suppress(OSError):
                while (packet := under_way.get())[1]:
                    time.sleep(max(0, packet[0] - time.monotonic()))
                    target.sendall(packet[1])
                target.shutdown(socket.SHUT_WR)

        courier = threading.Thread(target=deliver, daemon=True)
        courier.start()
        with suppress(OSError):
            while data := source.recv(65536):
                with self._lock:
                    data = data[: int(min(len(data), self._limit - self.up))] if up else data
                    self.up, self.down = self.up + up * len(data), self.down + (not up) * len(data)
                under_way.put((time.monotonic() + self.delay, data))
                if self.up >= self._limit:
                    self._drop()
                    break
        under_way.put((0, b""))
        courier.join()

    def _drop(self) -> None:
        for link in list(self._links):
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)


@contextmanager
def relay(port: int, delay: float = 0) -> Iterator[Network]:
    """Another port that leads to `port`, `delay` seconds away in each direction."""
    network = Network(delay)

    class Handler(BaseRequestHandler):
        def handle(self) -> None:
            network.join(self.request, port)

    server = ThreadingTCPServer((HOST, 0), Handler)
    server.daemon_threads = True
    network.port = server.server_address[1]
    with _serving(server):
        yield network
