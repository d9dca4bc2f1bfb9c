"""A server that refuses any body but the one that its document asks for."""

from typing import Any

from serving import Request

RECORDS: dict[str, dict[str, Any]] = {}
CREATED: dict[str, tuple[str, dict[str, Any], dict[str, Any]]] = {
    "/errands": ("/errands/1", {"title": "Buy string"}, {"id": 1, "createdAt": "2024-01-02T03:04:05Z"}),
    "/items/": ("/items/1", {"name": "bolt"}, {"id": 1, "stock": 5, "note": None}),
    "/v1/memos": ("/v1/memos/a", {"text": "one"}, {"name": "memos/a"}),
    "/teams/1/badges": ("/teams/1/badges/1", {"name": "cup"}, {"id": 1}),
}


def reply(request: Request) -> Any:
    if request.method == "POST":
        path, body, added = CREATED[request.path]
        assert request.json == body, request.json
        RECORDS[path] = body | added
        return RECORDS[path]
    if request.path.endswith("/badges"):
        return [record for path, record in RECORDS.items() if path.startswith(request.path)]
    if request.method == "PUT":
        keys = {"name", "stock"} if request.path == "/items/1" else {"id", "title", "createdAt"}
        assert set(request.json) == keys, request.json
    if request.method != "GET":
        RECORDS[request.path] |= request.json
    return RECORDS[request.path]
