"""A plain REST server. PUT replaces a record, and PATCH replaces the members that it names."""

from typing import Any

from request import Request

# By path, such as /items/1.
RECORDS: dict[str, Any] = {}


def listed(path: str) -> list[Any]:
    return [record for place, record in RECORDS.items() if place.rpartition("/")[0] == path]


def reply(request: Request) -> Any:
    path = request.path
    if request.method == "POST":
        key = max((record["id"] for record in listed(path)), default=0) + 1
        RECORDS[f"{path}/{key}"] = request.json | {"id": key}
        return 201, RECORDS[f"{path}/{key}"]
    if path not in RECORDS:
        return listed(path) if request.method == "GET" and path.count("/") == 1 else (404, {})
    if request.method == "DELETE":
        del RECORDS[path]
        return 204, None
    if request.method == "PUT":
        RECORDS[path] = request.json | {"id": RECORDS[path]["id"]}
    if request.method == "PATCH":
        RECORDS[path] = RECORDS[path] | request.json
    return RECORDS[path]
