"""The first segment of a path says which fault the server has."""
from copy import deepcopy

START = {
    "flags": {1: {"id": 1, "state": "on"}},
    "makers": {1: {"id": 1, "name": "Ada"}},
    "items": {n: {"id": n, "name": "tea", "note": "n", "stock": n * 3 % 7, "makerId": 1} for n in range(1, 8)},
}
TABLES = deepcopy(START)
LOG = []


def listing(fault, rows, query):
    if "stock" in query and fault != "filter":
        rows = [row for row in rows if row["stock"] == int(query["stock"])]
    if "sort" in query and fault != "sort":
        rows = sorted(rows, key=lambda row: row["stock"], reverse=query["sort"].startswith("-"))
    start = int(query.get("offset", 0))
    start += {"repeats": -1, "skips": 1}.get(fault, 0) if start else 0
    return rows[start : start + int(query.get("limit", 5))]


def reply(request):
    _, fault, *rest = request.path.split("/")
    if fault == "log":
        log = " ".join([*sorted(set(LOG)), f"count={len(LOG)}", f"untouched={TABLES == START}"])
        LOG.clear()
        return 200, log
    LOG.append(request.method)
    if request.headers["Authorization"] != "Bearer hush-hush":
        return 401, {}
    if fault == "echo":
        return 500, {"message": "no such session: hush-hush"}
    table, key = TABLES[rest[0]], int(rest[1]) if rest[1:] else None
    if request.method == "POST" and fault == "finds":
        return table[1]
    if request.method == "POST" and fault == "points":
        return 201, None, {"Location": "/others/1"}
    if request.method == "POST":
        key = max(table) + 1
        table[key] = request.json | {"id": key} | ({"note": None} if fault == "drops" else {})
        if fault == "shouts":
            table[key]["name"] = table[key]["name"].upper()
    if key is None:
        return listing(fault, list(table.values()), request.query) if rest[0] == "items" else list(table.values())
    if key not in table or (fault == "orphans" and rest[0] == "makers"):
        return 404, {}
    if request.method == "DELETE":
        del table[key]
        return 204, None
    if request.method in ("PUT", "PATCH"):
        sent = {name: value for name, value in request.json.items() if value is not None or fault != "null"}
        table[key] |= ({"note": None} if fault == "wipes" and rest[0] == "items" else {}) | sent
    return table[1 if fault == "first" else key]
