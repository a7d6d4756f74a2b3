"""Sending a site to each kind of place, against real servers on loopback."""

import errno
import json
import logging
import os
import secrets
import socket
import ssl
import stat
import threading
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from benchmarks import hosts
from benchmarks.services import any_port
from tournament.publishing import folder, git, syncing
from tournament.publishing.places import (
    Kind,
    OtherSender,
    Place,
    Sender,
    Sent,
    Trouble,
    UnknownHost,
)
from tournament.publishing.sending import check, send, take_down
from tournament.publishing.syncing import MANIFEST, part

UID, OAK = Sender("maple", "laptop"), Sender("oak", "laptop")
FILES, HOSTS = ["folder", "sftp", "ftps"], ["sftp", "ftps"]
REMOTE, EVERY = [*HOSTS, "git"], [*FILES, "git"]


def site(version, players=3):
    pages = ["index.html", "standings/index.html", "pairings/index.html", "updated.js"]
    pages += [f"rounds/{version}/index.html", *(f"players/{n}.html" for n in range(players))]
    files = {page: Random(f"{page}{version}").randbytes(1500 + version) for page in pages}
    return files | {"static/site.css": b"body {}", "static/ñ and space.txt": b""}


class Disk(hosts.Host):
    def place(self, name, port=None):
        (self.root / name).mkdir(exist_ok=True)
        return Place(Kind.FOLDER, folder=str(self.root / name))


class Target:
    """A fresh folder or repository on a server that the tests share."""

    def __init__(self, host):
        self.host, self.name = host, secrets.token_hex(4)
        self.place, self.path = host.place(self.name), host.root / self.name

    def send(self, files, uid=UID, **changes):
        return send(replace(self.place, **changes), self.host.secret, uid, files)

    def check(self, uid=UID, **changes):
        check(replace(self.place, **changes), self.host.secret, uid)

    def take_down(self, uid=UID):
        return take_down(self.place, self.host.secret, uid)

    def files(self):
        return self.host.files(self.name)

    def git(self, *arguments, **options):
        return self.host.git(self.name, *arguments, **options).decode().split()

    def plant(self, path, data):
        """As somebody else would."""
        if self.place.kind == Kind.GIT:
            parent = "".join(f"from {tip}\n" for tip in self.git("rev-list", "--all", "-1"))
            head = "commit refs/heads/gh-pages\ncommitter Bo <bo@example.org> 1 +0000\ndata 0\n"
            change = f"{head}{parent}M 644 inline {path}\ndata {len(data)}\n".encode() + data
            self.git("fast-import", "--quiet", stdin=change)
            return
        file = self.path / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        for made in (self.path, file.parent):
            made.chmod(0o777)


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    running = {"folder": Disk(Kind.FOLDER, tmp_path_factory.mktemp("disk"), "")}
    starters = {"sftp": hosts.sshd, "ftps": hosts.ftps, "git": hosts.git_http}
    with ExitStack() as stack:

        def server(kind):
            try:
                return running.get(kind) or running.setdefault(
                    kind, stack.enter_context(starters[kind]())
                )
            except hosts.Missing as missing:
                if os.environ.get("CI") == "true":
                    raise
                pytest.skip(str(missing))

        yield server


@pytest.fixture
def target(request, servers, caplog):
    caplog.set_level(logging.DEBUG)
    host = servers(request.param)
    yield Target(host)
    host.behave()
    logged = "".join(caplog.handler.format(record) for record in caplog.get_records("call"))
    assert not host.secret or host.secret not in logged


def on(*kinds):
    return pytest.mark.parametrize("target", kinds, indirect=True)


def trouble(words, action, *arguments, **options):
    with pytest.raises(Trouble, match=words) as caught:
        action(*arguments, **options)
    return caught.value


@on(*EVERY)
def test_only_changes_are_sent_and_only_ours_is_taken_down(target):
    theirs = {"about.html": b"The club", "players/photo.jpg": b"Ours"}
    for path, data in theirs.items():
        target.plant(path, data)
    target.check()
    assert target.files() == theirs
    assert set(target.send(site(1)).written) == set(site(1))
    assert target.send(site(1)) == Sent()
    sent = target.send(site(2, players=2))
    assert sent.removed == ("players/2.html", "rounds/1/index.html")
    assert sent.written == (
        "rounds/2/index.html",  # before anything that links to it
        *("index.html", "pairings/index.html", "standings/index.html"),
        *("players/0.html", "players/1.html", "updated.js"),
    )
    assert target.files() == site(2, players=2) | theirs
    assert set(target.take_down().removed) == set(site(2, players=2))
    assert target.files() == theirs
    if target.place.kind != Kind.GIT:
        assert {path.name for path in target.path.iterdir()} == {"about.html", "players"}
    assert target.send(site(1), uid=OAK).written


@on(*REMOTE)
def test_a_cut_leaves_whole_files_and_the_next_try_mends_all(target):
    with hosts.relay(target.host.port) as network:
        address = target.host.place(target.name, network.port).address
        target.send(site(1, 12), address=address)
        before = network.up
        target.send(site(2, 12), address=address)
        size = network.up - before
        for version, share in [(3, 0.05), (5, 0.5), (7, 0.8)]:
            network.cut_after(int(size * share))
            lost = trouble("connection was lost", target.send, site(version, 12), address=address)
            assert not lost.lasting
            for path, data in target.files().items():
                whole = (site(version - 1, 12).get(path), site(version, 12).get(path))
                assert data in whole or path.endswith("-part")
            network.restore()
            target.send(site(version + 1, 12), address=address)
            assert target.files() == site(version + 1, 12)


class CutShort(folder.Folder):
    steps, overwrites = 0, True

    def step(self):
        self.steps -= 1
        if self.steps < 0:
            raise KeyboardInterrupt

    def write(self, files):
        for path, data in files.items():
            for piece in (data[:5], data):
                self.step()
                super().write({path: piece})

    def rename(self, names):
        for old, new in names.items():
            if not self.overwrites:
                self.remove([new])
            self.step()
            super().rename({old: new})

    def remove(self, paths):
        for path in paths:
            self.step()
            super().remove([path])


@pytest.mark.parametrize("overwrites", [True, False])
@pytest.mark.parametrize("first", [True, False])
def test_a_cut_at_any_step_is_mended(tmp_path, overwrites, first):
    for steps in range(200):
        root = tmp_path / str(steps)
        root.mkdir()
        store = CutShort(root)
        store.overwrites = overwrites
        if not first:
            syncing.sync(folder.Folder(root), UID, site(1, 1))
        cuts = 0
        for store.steps in (steps, steps % 5):
            try:
                syncing.sync(store, UID, site(2, 1))
            except KeyboardInterrupt:
                cuts += 1
        after = site(1, 1) if steps % 2 else {}
        syncing.sync(folder.Folder(root), UID, after)
        assert hosts.files_in(root) == after
        assert after or not list(root.iterdir())
        if not cuts:
            break
    assert 20 < steps < 199


def test_a_long_transfer_goes_on_where_it_was_cut(tmp_path, monkeypatch):
    class Failing(folder.Folder):
        def write(self, files):
            if part("index.html") in files:
                raise OSError
            super().write(files)

    monkeypatch.setattr(syncing, "CHECKPOINT", -1)
    with pytest.raises(OSError):  # noqa: PT011
        syncing.sync(Failing(tmp_path), UID, site(1))
    sent = syncing.sync(folder.Folder(tmp_path), UID, site(1))
    assert sent.written == ("index.html", "updated.js")


@on(*EVERY)
def test_what_is_somebody_elses_is_named_and_left(target):
    target.plant("standings/index.html", b"Last year")
    assert trouble("standings/index.html", target.send, site(1)).lasting
    trouble("standings/index.html", target.check)
    assert trouble("still up at .*: standings/index.html", target.take_down).lasting
    assert target.files() == {"standings/index.html": b"Last year"}


@on(*EVERY)
def test_another_events_site_and_a_replaced_page_are_left(target):
    target.send(site(1))
    assert trouble("another event", target.send, site(2), uid=OAK).lasting
    trouble("another event", target.check, uid=OAK)
    trouble("another event", target.take_down, uid=OAK)
    target.plant("index.html", b"The club's new front page")
    trouble("index.html at .* somebody else", target.send, site(2))
    for _ in range(2):
        assert trouble("still up: index.html. The rest is removed", target.take_down).lasting
    assert target.files() == {"index.html": b"The club's new front page"}


@on("folder")
def test_a_site_is_down_only_once_its_pages_are_gone(target):
    target.send(site(1))
    kept = (target.path / MANIFEST).rename(target.path / "kept")
    trouble("still up .* removed nothing", target.take_down)
    kept.rename(target.path / MANIFEST)
    target.plant("players/1.html", b"Edited")
    trouble("still up: players/1.html", target.take_down)
    (target.path / "players/1.html").unlink()
    target.take_down()
    assert not list(target.path.iterdir())


@on("folder", "git")
def test_a_copy_takes_a_site_over_only_by_agreement(target):
    copy = UID._replace(id="spare")
    target.send(site(2))
    trouble("another copy", target.check, uid=copy)
    trouble("another copy", target.take_down, uid=copy)
    asked = trouble("another copy", target.send, site(1), uid=copy)
    assert isinstance(asked, OtherSender)
    assert target.files() == site(2)
    assert target.send(site(2), uid=copy, taken_over=asked.turn) == Sent()
    back = trouble("another copy", target.send, site(3))
    target.send(site(3), taken_over=back.turn)
    trouble("another copy", target.send, site(1), uid=copy, taken_over=asked.turn)
    assert target.files() == site(3)


@on(*FILES)
def test_files_are_readable_and_lost_ones_come_back(target):
    old = os.umask(0o077)
    try:
        target.send(site(1))
    finally:
        os.umask(old)
    for path in target.path.rglob("*"):
        assert stat.S_IMODE(path.stat().st_mode) == (0o755 if path.is_dir() else 0o644)
    (target.path / "index.html").unlink()
    (target.path / "players/1.html").write_bytes(b"")
    assert set(target.send(site(1)).written) == {"index.html", "players/1.html"}
    assert target.files() == site(1)


@on(*FILES)
def test_a_manifest_leads_nowhere_outside_the_folder(target):
    outside = Target(target.host)
    outside.plant("diary.txt", b"Dear diary")
    target.plant(".htaccess", b"Options")
    (target.path / "link").symlink_to(outside.path)
    diary = outside.path / "diary.txt"
    paths = [f"../{outside.name}/diary.txt", str(diary), "link/diary.txt", ".htaccess", "a\r\nb"]
    manifest = {"event": UID.uid, "sender": UID.id, "turn": "1"}
    manifest["files"] = dict.fromkeys(paths, "") | {"index.html": 7}
    target.plant(MANIFEST, json.dumps(manifest).encode())
    trouble("^link at", target.send, {"link/diary.txt": b"Gone"})
    trouble("cannot be a file's name", target.send, {paths[0]: b"Gone"})
    assert target.send(site(1)).removed == ()
    assert diary.read_bytes() == b"Dear diary"
    assert (target.path / ".htaccess").exists()
    for damaged in (b"[" * 5000, b'{"event": "maple", "files": []}'):
        target.plant(MANIFEST, damaged)
        assert trouble("damaged", target.send, site(1)).lasting
    (target.path / MANIFEST).unlink()
    trouble("list of its files is not there", target.send, site(1))


@on(*HOSTS)
def test_a_host_that_cannot_rename_over_a_file(target):
    target.host.behave(overwrites=False)
    target.check()
    assert not target.path.exists()
    target.send(site(1))
    target.send(site(2))
    assert target.files() == site(2)


@on(*EVERY)
def test_a_full_disk_loses_nothing(target, monkeypatch):
    def write(self, files, write=folder.Folder.write):
        write(self, {path: data[:20_000] for path, data in files.items()})
        if any(len(data) > 20_000 for data in files.values()):
            raise OSError(errno.ENOSPC, "No space left on device")

    target.send(site(1))
    larger = site(1) | {"index.html": Random(0).randbytes(1_200_000)}
    target.host.behave(largest_file=20_000)
    with monkeypatch.context() as patch:
        patch.setattr(folder.Folder, "write", write)
        trouble("disk .* is full", target.send, larger)
    assert target.files() == site(1)
    target.host.behave()
    target.send(larger)
    assert target.files() == larger


@on(*REMOTE)
def test_a_wrong_password_a_read_only_place_and_no_network(target):
    wrong = trouble("did not accept", send, target.place, "sesame", UID, site(1))
    assert wrong.lasting
    trouble("did not accept", send, target.place, "pasted\u200b\n", UID, site(1))
    assert "sesame" not in str(wrong)
    target.host.behave(read_only=True)
    assert trouble("may not write", target.check).lasting
    nowhere = target.host.place(target.name, any_port()).address
    assert not trouble("cannot be reached", target.send, site(1), address=nowhere).lasting
    assert target.files() == {}


@on(*HOSTS)
def test_an_unknown_host_is_sent_no_password(target, monkeypatch):
    monkeypatch.delattr("paramiko.Transport.auth_password")
    monkeypatch.setattr("ftplib.FTP_TLS.login", None)
    for accepted, words in [("", "Accept it if"), ("SHA256:other", "has changed")]:
        unknown = trouble(words, target.send, site(1), host_key=accepted)
        assert isinstance(unknown, UnknownHost)
        assert unknown.fingerprint == target.host.host_key


@on(*HOSTS)
def test_a_mistyped_host_or_folder(target):
    assert trouble("does not exist", target.check, folder="public_htm/maple").lasting
    for address in ("", "club:sesame@127.0.0.1", "127.0.0.1:port", "127.0.0.1/www", "a..b"):
        assert "sesame" not in str(trouble("only the host's name", target.check, address=address))


def test_an_unplugged_stick_is_not_made_anew(tmp_path):
    place = Place(Kind.FOLDER, folder=str(tmp_path / "stick"))
    assert not trouble("plug in", send, place, "", UID, site(1)).lasting
    trouble("plug in", take_down, place, "", UID)
    assert not list(tmp_path.iterdir())


@on("folder")
def test_a_read_only_folder(target, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "open", refuse)  # root is refused nothing
    assert trouble("read-only", target.check).lasting


@on("sftp")
def test_a_pasted_private_key(target):
    key = target.host.private_key
    send(target.place, key, UID, site(1))
    send(target.place, key.replace("\n", ""), UID, site(2))
    assert target.files() == site(2)
    trouble("key cannot be read", check, target.place, key[:100], UID)


@on("ftps")
def test_a_certificate_that_an_authority_vouches_for_needs_no_accepting(target, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(target.host.root.parent / "certificate"))
    target.send(site(1), host_key="")
    assert target.files() == site(1)


@on("git")
def test_only_our_own_commit_is_replaced(target):
    target.check()
    assert target.take_down() == Sent()
    assert target.git("for-each-ref") == []
    target.send(site(1))
    target.send(site(2))
    [ours] = target.git("rev-list", "gh-pages")
    assert ".nojekyll" in target.git("ls-tree", "--name-only", "gh-pages")
    target.plant("CNAME", b"example.org")
    theirs = target.git("rev-list", "gh-pages")
    assert theirs[1] == ours
    target.send(site(3))
    target.send(site(4))
    assert target.git("rev-list", "gh-pages")[1:] == theirs
    assert target.files() == site(4) | {"CNAME": b"example.org"}
    target.git("fsck", "--strict", "--no-progress")


@on("git")
def test_two_events_share_a_branch_with_a_jekyll_site(target):
    target.plant("_config.yml", b"")
    target.send(site(1), folder="events/maple")
    target.send(site(2), uid=OAK, folder="/events/oak/")
    assert target.files()["events/maple/index.html"] == site(1)["index.html"]
    assert target.files()["events/oak/index.html"] == site(2)["index.html"]
    assert target.git("ls-tree", "--name-only", "gh-pages") == ["_config.yml", "events"]
    trouble("_config.yml cannot be a folder", target.check, folder="_config.yml/maple")
    target.send(site(3), branch="results")
    assert target.host.files(target.name, "results") == site(3)


@on("git")
@pytest.mark.parametrize("filters", [True, False])
def test_a_push_carries_only_the_change_even_after_a_restart(target, filters):
    target.git("config", "uploadpack.allowFilter", str(filters))
    files = site(1) | {"photo.jpg": Random(0).randbytes(200_000)}
    target.send(files)
    with hosts.relay(target.host.port) as network:
        address = target.host.place(target.name, network.port).address  # new to this process
        for page in (b"One", b"Two"):
            before = network.down
            target.send(files | {"index.html": page}, address=address)
        assert network.up < 10_000
        assert network.down - before < 2_000
        assert network.down < 10_000 or not filters
    assert target.files() == files | {"index.html": b"Two"}


@on("git")
@pytest.mark.parametrize("moment", ["before", "during"])
def test_a_push_that_crosses_ours_is_kept(target, monkeypatch, moment):
    def cross(self, method, url, *arguments, urlopen=git.Connections.urlopen, **options):
        requests.append(method)
        if len(requests) == {"before": 2, "during": 3}[moment]:
            target.plant("CNAME", b"example.org")
        return urlopen(self, method, url, *arguments, **options)

    requests = []
    target.send(site(1))
    monkeypatch.setattr(git.Connections, "urlopen", cross)
    assert not trouble("Somebody else pushed", target.send, site(2)).lasting
    target.send(site(2))
    assert target.files() == site(2) | {"CNAME": b"example.org"}


@on("git")
def test_a_protected_branch_and_a_rejected_push(target):
    target.git("config", "receive.denyNonFastForwards", "true")
    target.send(site(1))
    target.send(site(2))
    assert len(target.git("rev-list", "gh-pages")) == 2
    hook = target.path / "hooks/pre-receive"
    hook.parent.mkdir()
    hook.write_text(f"#!/bin/sh\necho Closed to {target.host.secret}; exit 1")
    hook.chmod(0o755)
    assert trouble("rejected the push: Closed to … ", target.send, site(3)).lasting
    assert target.files() == site(2)
    hook.unlink()
    target.send(site(3))
    assert target.files() == site(3)


@on("git")
def test_a_mistyped_repository(target):
    trouble("no repository", target.check, address=f"{target.place.address}-not")
    trouble("branch's name", target.check, branch="two words")
    trouble("folder's name", target.check, folder="../up")


@pytest.mark.parametrize(
    "address", ["http://club.invalid/a", "git@club.invalid:a", "https://sesame@club.invalid/a", ""]
)
def test_a_repository_is_reached_only_by_https(address, monkeypatch):
    monkeypatch.delattr(socket, "getaddrinfo")
    refusal = trouble("begins with https", check, Place(Kind.GIT, address), "", UID)
    assert "sesame" not in str(refusal)


def test_a_repository_with_an_untrusted_certificate_is_sent_nothing(tmp_path):
    hosts.self_signed(tmp_path / "certificate")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "certificate")

    def answer():
        with pytest.raises(ssl.SSLError):
            context.wrap_socket(listener.accept()[0], server_side=True)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, daemon=True).start()
        place = Place(Kind.GIT, f"https://127.0.0.1:{listener.getsockname()[1]}/maple")
        trouble("cannot be trusted", check, place, "sesame", UID)
