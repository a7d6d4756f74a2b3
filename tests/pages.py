"""Reading a page as its visitor does."""

import re
from html import unescape
from html.parser import HTMLParser


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def text_of(response):
    assert response.status_code == 200
    return words(response.text)


def rows_of(response):
    """The cells of every row in the bodies of the page's tables."""
    bodies = "".join(re.findall(r"<tbody>(.*?)</tbody>", response.text, re.S))
    rows = re.findall(r"<tr.*?</tr>", bodies, re.S)
    return [[words(cell) for cell in re.findall(r"<t[dh].*?</t[dh]>", row, re.S)] for row in rows]


class Reading(HTMLParser):
    """What a page says, to eye or ear, apart from what it holds for programs."""

    SPOKEN = ("alt", "aria-label", "placeholder", "title")
    VERBATIM = ("code", "kbd", "pre", "script", "style", "textarea")

    def __init__(self, html):
        super().__init__()
        self.said, self.attributes, self.skipping = [], [], None
        self.feed(html)
        self.close()

    @property
    def words(self):
        return {word for text in self.said for word in re.findall(r"[^\W\d_]{3,}", text.lower())}

    def handle_starttag(self, tag, attributes):
        if not self.skipping and (
            tag in self.VERBATIM or (tag != "html" and "lang" in dict(attributes))
        ):
            self.skipping = tag
        for name, value in attributes:
            (self.said if name in self.SPOKEN else self.attributes).append(value or "")

    def handle_endtag(self, tag):
        if tag == self.skipping:
            self.skipping = None

    def handle_data(self, text):
        if not self.skipping:
            self.said.append(text)
