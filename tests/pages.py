"""Reading a page as its visitor does."""

import re
from dataclasses import dataclass, field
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


@dataclass
class Form:
    """A form that posts, as a browser would send it."""

    action: str
    id: str | None
    values: dict = field(default_factory=dict)  # each name with its list of values
    controls: list = field(default_factory=list)  # what can be typed in or chosen
    buttons: list = field(default_factory=list)


class _Forms(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.forms, self.form, self.control = path, [], None, None
        self.outside = []  # buttons that name their form

    def handle_starttag(self, tag, attributes):
        given = {"tag": tag, **dict(attributes)}
        if tag == "form" and given.get("method") == "post":
            self.form = Form(given.get("action") or self.path, given.get("id"))
            self.forms.append(self.form)
        elif tag == "button" and "form" in given:
            self.outside.append(given)
        elif self.form is None or "disabled" in given:
            return
        elif tag == "button" and given.get("type") != "button":
            self.form.buttons.append(given)
        elif tag == "option":
            self.control["options"].append(given["value"])
            if "selected" in given or len(self.control["options"]) == 1:
                self.form.values[self.control["name"]] = [given["value"]]
        elif tag in ("input", "select", "textarea") and "name" in given:
            self._add_control(given | {"options": []})

    def _add_control(self, control):
        self.control, kind = control, control.get("type")
        if kind != "hidden":
            self.form.controls.append(control)
        ticks = kind in ("checkbox", "radio")
        if "checked" in control or not (ticks or kind == "file"):
            value = control.get("value", "on" if ticks else "")
            self.form.values.setdefault(control["name"], []).append(value)

    def handle_data(self, text):
        if self.control and self.control["tag"] == "textarea":
            self.form.values[self.control["name"]] = [text.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.form = None if tag == "form" else self.form
        self.control = None if tag == "textarea" else self.control


def forms_of(response):
    reader = _Forms(response.wsgi_request.get_full_path())
    reader.feed(response.text)
    for form in reader.forms:
        form.buttons += [button for button in reader.outside if button["form"] == form.id]
    return reader.forms


def choose(page, label):
    """In a browser, open the list of the director's menu that has `label`, and follow it."""
    item = page.locator(".menu-panel a").get_by_text(label, exact=True)
    found = page.locator(".menu details:visible", has=item)
    found.locator("summary").click()
    found.get_by_role("link", name=label, exact=True).click()
