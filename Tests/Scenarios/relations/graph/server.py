TABLES = {
    "teams": {1: {"id": 1, "name": "Red"}},
    "people": {n: {"id": n, "name": f"P{n}", "bio": f"B{n}"} for n in range(1, 31)},
    "tags": {n: {"id": n, "name": f"T{n}"} for n in range(1, 8)},
    "follows": {1: {"id": 1, "person_id": 2, "post_id": 1}, 2: {"id": 2, "person_id": 3, "post_id": 2}},
    "posts": {
        n: {"id": n, "title": "Hi", "author_id": n % 25 + 1, "reviewer_id": 3, "tag_ids": [n % 7 + 1, (n + 3) % 7 + 1]}
        for n in range(1, 51)
    },
    "notes": {
        1: {"id": 1, "text": "on a post", "subject_type": "Post", "subject_id": 1},
        2: {"id": 2, "text": "on a person", "subject_type": "Person", "subject_id": 1},
    },
}
PEOPLE = TABLES["people"]


def brief(key, depth=0):
    """A person without a bio. Numbers 29 and 30 hold each other."""
    person = {"id": key, "name": PEOPLE[key]["name"], "team": TABLES["teams"][1]}
    return person | ({"best": brief(59 - key, depth - 1)} if depth else {})


def shown(name, row, query):
    if name == "people" and row["id"] >= 29:
        return row | brief(row["id"], 2)
    if name != "posts":
        return row
    related = {
        "author": PEOPLE[row["author_id"]],
        "followers": [PEOPLE[f["person_id"]] for f in TABLES["follows"].values() if f["post_id"] == row["id"]],
        "notes": [n for n in TABLES["notes"].values() if (n["subject_type"], n["subject_id"]) == ("Post", row["id"])],
    }
    row = row | {"editor": brief(30, 1)} | {k: v for k, v in related.items() if k in query.get("with", "").split(",")}
    return row | ({"reviewer_id": PEOPLE[3]} if "expand" in query else {})


def reply(request):
    _, name, *key = request.path.split("/")
    if name == "search":
        return {"hits": {"a": ["text", brief(28)]}}
    table, query = TABLES[name], request.query
    if request.method == "POST":
        table[max(table) + 1] = request.json | {"id": max(table) + 1}
        return 201, table[max(table)]
    if key and int(key[0]) not in table:
        return 404, {}
    if request.method == "DELETE":
        del table[int(key[0])]
        return 204, None
    if request.method == "PATCH":
        table[int(key[0])].update(request.json)
    if key:
        return shown(name, table[int(key[0])], query)
    keys = [int(part) for field, value in request.pairs if field in ("id", "ids") for part in value.split(",")]
    # It ignores the filter of follows.
    filters = {field: value for field, value in query.items() if field.startswith("subject")}
    rows = [
        shown(name, row, query)
        for row in table.values()
        if (not keys or row["id"] in keys) and all(str(row[field]) == value for field, value in filters.items())
    ]
    return {"posts": rows} | ({"tags": list(TABLES["tags"].values())} if "tags" in query.get("with", "") else {}) if name == "posts" else rows
