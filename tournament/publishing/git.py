"""A branch of a git repository, over HTTPS. No clone is kept, and no page is ever fetched."""

import logging
import re
import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import urllib3
from dulwich.client import Urllib3HttpGitClient
from dulwich.errors import ChecksumMismatch, GitProtocolError, SendPackError
from dulwich.object_store import (
    MemoryObjectStore,
    ObjectStoreGraphWalker,
    commit_tree_changes,
    iter_tree_contents,
)
from dulwich.objects import Blob, Commit, ObjectID, ShaFile, Tree
from dulwich.pack import pack_objects_to_data
from dulwich.refs import Ref, check_ref_format

from rackside.base.plain.i18n import phrase
from tournament.publishing import troubles
from tournament.publishing.places import BRANCH, Files, Place, Trouble, may_carry_secret
from tournament.publishing.syncing import MANIFEST, Node, Seen, folders_of, is_safe

AUTHOR = b"Rackside <rackside@rackside.invalid>"
MESSAGE = (
    b"Publish with Rackside\n\nThe next update replaces this commit, unless another is on top.\n"
)
FILE = stat.S_IFREG | 0o644

logging.getLogger("dulwich").setLevel(logging.ERROR)  # below that, it logs all that a host says

Entries = dict[str, tuple[int, ObjectID]]  # the mode and the object of each file, by path


@dataclass
class Known:
    """What this process last saw of a branch. It is good for as long as `tip` is the tip."""

    tip: Commit | None = None
    objects: list[ShaFile] = field(default_factory=list)  # its trees and manifests
    may_replace: bool = True


@lru_cache(maxsize=16)
def _known(address: str, ref: Ref) -> list[Known]:
    return [Known()]


@contextmanager
def opened(place: Place, secret: str) -> Iterator["Branch"]:
    host = _checked_host(place.address)
    with Connections(host) as connections:
        try:
            yield Branch(place, secret, host, connections)
        except (GitProtocolError, ChecksumMismatch, OSError, urllib3.exceptions.HTTPError):
            raise troubles.unreachable(host) from None


def _checked_host(address: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(address)
        host = parts.hostname or ""
        plain = "@" not in parts.netloc and parts.port != 0 and not re.search(r"[\s?#]", address)
        if plain and host and may_carry_secret(parts.scheme, host):
            return host
    text = phrase("A repository's address begins with https:// and has no name or token in it.")
    raise Trouble(text, lasting=True)


def _wrong_token(host: str) -> Trouble:
    text = phrase("%(host)s did not accept the token. It may have expired.", host=host)
    return Trouble(text, lasting=True)


def _no_folder(name: str) -> Trouble:
    return Trouble(phrase("%(name)s cannot be a folder's name.", name=name), lasting=True)


class Connections(urllib3.PoolManager):
    """Sees every request, also after a redirect, and knows why one failed."""

    def __init__(self, host: str) -> None:
        retries = urllib3.Retry(connect=False, read=False, other=0, redirect=3, status=0)
        retries.respect_retry_after_header = False
        super().__init__(timeout=troubles.TIMEOUT, retries=retries)
        self.host = host

    def urlopen(  # type: ignore[override]
        self, method: str, url: str, redirect: bool = True, **options: Any
    ) -> urllib3.BaseHTTPResponse:
        host = self.host
        _checked_host(url.partition("?")[0])
        try:
            answer = super().urlopen(method, url, redirect, **options)
        except urllib3.exceptions.MaxRetryError as error:
            if "CERTIFICATE_VERIFY_FAILED" not in str(error.reason):
                raise
            text = phrase(
                "The certificate of %(host)s cannot be trusted, so nothing was sent. "
                "The Wi-Fi may want you to sign in first, or this computer's date may be wrong.",
                host=host,
            )
            raise Trouble(text) from None
        status = answer.status
        if status == 200 and answer.headers.get("Content-Type", "").startswith("application/x-git"):
            return answer
        answer.close()
        if status in (413, 507):
            raise troubles.full(host)
        if status in (408, 429) or status >= 500:
            raise Trouble(phrase("%(host)s is busy or out of order.", host=host))
        if status == 401:
            raise _wrong_token(host)
        if status == 403:
            text = phrase("The token may not write to this repository at %(host)s.", host=host)
        else:
            text = phrase(
                "%(host)s has no repository at this address, or none that the token may see.",
                host=host,
            )
        raise Trouble(text, lasting=True)


class Branch:
    """The files at its tip. They are changed in memory, and `push` sends the difference."""

    looks_quickly = True

    def __init__(self, place: Place, secret: str, host: str, connections: Connections) -> None:
        self.address, self.secret, self.host = place.address.rstrip("/") + "/", secret, host
        name, self.folder = place.branch or BRANCH, place.folder.strip("/")
        self.ref = Ref(f"refs/heads/{name}".encode())
        if not check_ref_format(self.ref):
            raise Trouble(phrase("%(name)s cannot be a branch's name.", name=name), lasting=True)
        if self.folder and not is_safe(self.folder):
            raise _no_folder(self.folder)
        self.where = f"{place.address} ({name}{self.folder and '/'}{self.folder})"
        if not (place.user + secret).isascii():
            raise _wrong_token(host)
        self.client = Urllib3HttpGitClient(
            self.address,
            pool_manager=connections,
            username=place.user or "x-access-token",
            password=secret,
            thin_packs=False,
        )
        self.objects = MemoryObjectStore()
        self.known = self._catch_up()
        self.before = self._entries()
        self.files = dict(self.before)
        self.folders = folders_of(self.before)
        if taken := folders_of([self._full(MANIFEST)]) & self.files.keys():
            raise _no_folder(min(taken))

    def look(self, paths: Sequence[str]) -> Mapping[str, Seen]:
        seen: dict[str, Seen] = {}
        for path in paths:
            if entry := self.files.get(self._full(path)):
                seen[path] = entry[1][:16].decode() if stat.S_ISREG(entry[0]) else Node.OTHER
            elif self._full(path) in self.folders:
                seen[path] = Node.FOLDER
        return seen

    def read(self, path: str) -> bytes:
        blob = self.files[self._full(path)][1]
        if blob not in self.objects:
            self._fetch(blob)
        return self.objects[blob].as_raw_string()

    def write(self, files: Files) -> None:
        for path, data in files.items():
            self._add(self._full(path), data)

    def rename(self, names: Mapping[str, str]) -> None:
        for old, new in names.items():
            self.files[self._full(new)] = self.files.pop(self._full(old))

    def remove(self, paths: Sequence[str]) -> None:
        for path in paths:
            self.files.pop(self._full(path), None)

    def make_folders(self, paths: Sequence[str]) -> None:
        """A folder in git comes and goes with its files."""

    remove_folders = make_folders

    def push(self) -> None:
        if self.files == self.before:
            return
        self._turn_off_jekyll()
        tip, tree = self.known.tip, self._tree()
        ours = tip and (tip.author, tip.committer, tip.message) == (AUTHOR, AUTHOR, MESSAGE)
        may_replace, on_top = self.known.may_replace, [tip.id] if tip else []
        commit = _commit(tree, tip.parents if tip and ours and may_replace else on_top)
        refusal = self._send(commit)
        if commit.parents != on_top and re.search(r"(?i)force.push|fast.forward", refusal):
            may_replace, commit = False, _commit(tree, on_top)  # the branch is protected
            refusal = self._send(commit)
        if re.search(r"(?i)no space|disk full|quota|too large", refusal):
            raise troubles.full(self.host)
        if refusal:
            self._check_unmoved(self._tip())
            reason = troubles.quoted(refusal, self.secret)
            text = phrase("%(host)s rejected the push: %(reason)s.", host=self.host, reason=reason)
            raise Trouble(text, lasting=not re.search(r"(?i)lock\b|unpack|internal", refusal))
        self._remember(commit, may_replace)

    def _full(self, path: str) -> str:
        return f"{self.folder}/{path}".lstrip("/")

    def _add(self, path: str, data: bytes) -> None:
        blob = Blob.from_string(data)
        self.objects.add_object(blob)
        self.files[path] = (FILE, blob.id)

    def _turn_off_jekyll(self) -> None:
        """Wherever GitHub Pages may start, unless that would break a site that Jekyll builds."""
        for top in ("", "docs/"):
            signs = {top + name for name in (".nojekyll", "_config.yml", "index.md")}
            if self._full("").startswith(top) and not signs & self.files.keys():
                self._add(f"{top}.nojekyll", b"")

    def _tip(self) -> ObjectID | None:
        """Asked as for a push, which a host refuses to a token that may only read."""
        nothing = pack_objects_to_data([])
        result = self.client.send_pack(self.address, lambda refs: refs, lambda *_, **__: nothing)
        return (result.refs or {}).get(self.ref)

    def _catch_up(self) -> Known:
        known, tip = _known(self.address, self.ref)[0], self._tip()
        if tip is None:
            return Known()
        if known.tip and known.tip.id == tip:
            for kept in known.objects:
                self.objects.add_object(kept)
            return known
        self._fetch(tip, depth=1, filter_spec=b"blob:none")
        commit = self.objects[tip]
        assert isinstance(commit, Commit)
        return self._remember(commit, may_replace=True)

    def _fetch(self, wanted: ObjectID, **options: Any) -> None:
        pack = BytesIO()
        self.client.fetch_pack(
            self.address,
            lambda refs, depth=None: [wanted],
            ObjectStoreGraphWalker([], lambda commit: []),
            pack.write,
            ref_prefix=[self.ref],
            **options,
        )
        pack.seek(0)
        self.objects.add_thin_pack(pack.read, None)

    def _remember(self, tip: Commit, may_replace: bool) -> Known:
        kept = [
            self.objects[entry.sha]
            for entry in iter_tree_contents(self.objects, tip.tree, include_trees=True)
            if stat.S_ISDIR(entry.mode) or entry.path.endswith(MANIFEST.encode())
            if entry.sha in self.objects
        ]
        known = _known(self.address, self.ref)[0] = Known(tip, kept, may_replace)
        return known

    def _entries(self) -> Entries:
        found = iter_tree_contents(self.objects, self.known.tip.tree) if self.known.tip else ()
        return {e.path.decode(errors="surrogateescape"): (e.mode, e.sha) for e in found}

    def _tree(self) -> ObjectID:
        changes: list[tuple[bytes, int | None, ObjectID | None]] = [
            (path.encode(), None, None) for path in self.before.keys() - self.files.keys()
        ]
        changes += [
            (path.encode(), *entry) for path, entry in self.files.items() - self.before.items()
        ]
        root = self.known.tip.tree if self.known.tip else Tree()
        return commit_tree_changes(self.objects, root, changes)

    def _check_unmoved(self, tip: ObjectID | None) -> None:
        if tip != (self.known.tip.id if self.known.tip else None):
            raise Trouble(phrase("Somebody else pushed to the branch at the same moment."))

    def _send(self, commit: Commit) -> str:
        """Why it was refused, if it was. The branch moves only from the tip that we saw."""
        there = {sha for _, sha in self.before.values()} | {kept.id for kept in self.known.objects}
        needed = {e.sha for e in iter_tree_contents(self.objects, commit.tree, include_trees=True)}
        pack = pack_objects_to_data([commit, *(self.objects[sha] for sha in needed - there)])
        said: list[bytes] = []

        def update(refs: dict[Ref, ObjectID]) -> dict[Ref, ObjectID]:
            self._check_unmoved(refs.get(self.ref))
            return {self.ref: commit.id}

        try:
            result = self.client.send_pack(self.address, update, lambda *_, **__: pack, said.append)
            refusal = (result.ref_status or {}).get(self.ref)
        except SendPackError as error:
            refusal = str(error)
        return f"{b''.join(said).decode(errors='replace')} ({refusal})" if refusal else ""


def _commit(tree: ObjectID, parents: list[ObjectID]) -> Commit:
    commit = Commit()
    commit.tree, commit.parents, commit.message = tree, parents, MESSAGE
    commit.author = commit.committer = AUTHOR
    commit.author_time = commit.commit_time = int(time.time())
    commit.author_timezone = commit.commit_timezone = 0
    return commit
