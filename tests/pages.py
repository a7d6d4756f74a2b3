"""Reading a page as its visitor does."""

import re
from html import unescape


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
