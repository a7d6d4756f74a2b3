"""Loading a list of 640,000 words, and what it adds to the memory of a serving process.

The words are those of practice-es, and then seeded ones with a letter added, up to the count.
Loading is timed twice: the whole `load_lexicon` command, start-up
included, and an upload to a running site, until its job is done. Memory is the growth in resident
size of a site's processes, from after a first page until after a verdict: in a site that only
judges with the list, and in the one that also loaded it, as a laptop's does.
"""

import random
import time
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.harness import TOKEN, Site, made_up, new_site
from benchmarks.services import HOST, wait_for
from lexicon import packing, practice

WORDS = 640_000


def made_up_words() -> list[str]:
    rng = random.Random(0)
    real = packing.unpack(practice.words_file("practice-es").read_bytes()).keys()
    words = {word.replace("Ñ", "NY") for word in real}
    while len(words) < WORDS:
        words.add(rng.choice(real).replace("Ñ", "NY") + rng.choice("BDGKMPTW"))
    return sorted(words)


def memory(site: Site) -> float:
    return float(sum(process.memory_info().rss for process in site.processes())) / 1e6


def start(site: Site) -> float:
    site.start()
    site.request("/word-lists/")
    site.request("/word-lists/practice-en/judge/")
    return memory(site)


def judge(site: Site, word: str) -> None:
    page = site.request("/word-lists/").text
    path = next(part for part in page.split('"') if part.endswith("/judge/"))
    if "play is acceptable" not in site.request(path, {"words": word}).text:
        raise SystemExit(f"{word} was not accepted.")


def upload(site: Site, content: bytes) -> None:
    part = '--x\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'
    head = f"{part.format('name', '')}Large\r\n{part.format('tiles', '')}english\r\n"
    head += part.format("file", '; filename="large.txt"')
    headers = {
        "Cookie": f"sessionid={site.session}; csrftoken={TOKEN}",
        "X-CSRFToken": TOKEN,
        "Content-Type": "multipart/form-data; boundary=x",
    }
    origin = f"http://{HOST}:{site.port}"
    request = Request(f"{origin}/word-lists/", head.encode() + content + b"\r\n--x--", headers)
    with build_opener(ProxyHandler({})).open(request) as answer:
        job = answer.url.removeprefix(origin)

    def done() -> bool:
        time.sleep(0.2)
        return "<progress" not in site.request(job).text

    wait_for(done)
    token = job.strip("/").rpartition("/")[2]
    site.request(f"/word-lists/new/{token}/", {"name": "Large", "insist": "on"})


def main() -> None:
    words = made_up_words()
    content = "\n".join(words).encode()
    with new_site() as site:
        site.add_event(made_up(2, 0))
        (file := site.folder / "large.txt").write_bytes(content)
        begun = time.perf_counter()
        site.launch("load_lexicon", "Large", str(file), "--insist").wait()
        print(f"load_lexicon, {len(words):,} words: {time.perf_counter() - begun:.2f} s")
        before = start(site)
        judge(site, words[-1])
        print(f"a site that judges with it: {memory(site) - before:+.1f} MB")
    with new_site() as site:
        site.add_event(made_up(2, 0))
        before, begun = start(site), time.perf_counter()
        upload(site, content)
        print(f"an upload: {time.perf_counter() - begun:.2f} s")
        judge(site, words[-1])
        print(f"the site that loaded it: {memory(site) - before:+.1f} MB")


if __name__ == "__main__":
    main()
