"""The API's page, drawn on the server from its OpenAPI document: it needs no script."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.api.v1 import api
from tournament.models import Event

Json = dict[str, Any]


class Entry(NamedTuple):
    """A parameter or a field. `model` is the schema that its type leads to, if any."""

    name: str
    type: str
    model: str
    description: str


def reference(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    sample = Event.objects.filter(space__public=True).order_by("slug").first()
    models = document["components"]["schemas"]
    context = {
        "operations": [_operation(path, i["get"], sample) for path, i in document["paths"].items()],
        "models": [
            (name, [_entry(field, schema) for field, schema in model["properties"].items()])
            for name, model in models.items()
        ],
    }
    return render(request, "tournament/api/reference.html", context)


def _operation(path: str, operation: Json, sample: Event | None) -> Json:
    example = path.replace("{position}", "1").replace("{slug}", sample.slug if sample else "{}")
    answer = operation["responses"][200]["content"]["application/json"]["schema"]
    return {
        **operation,
        "path": path,
        "example": "" if "{" in example else example,
        "query": [
            _entry(p["name"], p["schema"]) for p in operation["parameters"] if p["in"] == "query"
        ],
        "answer": _type(answer),
    }


def _entry(name: str, schema: Json) -> Entry:
    inner = schema.get("items", schema)
    model = _type(inner) if "$ref" in inner else ""
    return Entry(name, _type(schema), model, schema.get("description", ""))


def _type(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " | ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " | ".join(f'"{value}"' for value in schema["enum"])
    if "items" in schema:
        return f"{_type(schema['items'])}[]"
    return str(schema.get("format", schema["type"]))
