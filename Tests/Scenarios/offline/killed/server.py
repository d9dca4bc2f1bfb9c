import time

STATE = {}


def reset():
    STATE.update(people={1: {"id": 1, "name": "Old"}, 2: {"id": 2, "name": "Gone"}}, posts={}, seen={}, done=[])


reset()


def reply(request):
    _, name, *key = request.path.split("/")
    if name == "done":
        done = STATE["done"]
        reset()
        return done
    table = STATE[name]
    if key and int(key[0]) not in table:
        return 404, {}
    if request.method == "GET":
        return table[int(key[0])] if key else list(table.values())
    if request.headers["Idempotency-Key"] in STATE["seen"]:
        return 201, STATE["seen"][request.headers["Idempotency-Key"]]
    STATE["done"].append(f"{request.method} {request.path} {request.body.decode()}".strip())
    if request.method == "DELETE":
        del table[int(key[0])]
        return 204, None
    time.sleep(0.005)
    number = int(key[0]) if key else 7 + len(table)
    table[number] = table.get(number, {}) | request.json | {"id": number}
    if "Idempotency-Key" in request.headers:
        STATE["seen"][request.headers["Idempotency-Key"]] = table[number]
    return table[number]
