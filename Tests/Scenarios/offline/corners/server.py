import records


def reply(request):
    if records.RECORDS.get("/modes/1", {}).get("isLocked"):
        return 401, {}
    if request.method == "POST" and request.json.get("name") == "bad":
        return 422, {"errors": {"name": ["is bad"]}}
    if request.method == "POST" and request.json.get("title") == "lost":
        records.RECORDS["/tickets/2"] = request.json | {"id": 2, "stage": "theirs"}
        return 500, {}
    if request.method == "POST" and request.path == "/tickets":
        records.RECORDS["/tickets/1"] = request.json | {"id": 1, "stage": "new"}
        return 201, None, {"Location": "/tickets/1"}
    if request.method == "GET" and request.path.endswith("/parts"):
        return records.listed(request.path)
    return records.reply(request)
