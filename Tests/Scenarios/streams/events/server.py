import time

EVENTS = {"Content-Type": "text/event-stream"}
STATE = {"open": 0}
POST_EVENTS = b"""event: updated
data: {"id": 1, "title": "b"}

data: {"id": 3, "title": "c"}

event: hello
data: {}

event: post.deleted
data: 2

"""


def quiet():
    STATE["open"] += 1
    try:
        yield b"data: 1\n\n"
        while True:
            yield b":\n"
            time.sleep(0.02)
    finally:
        STATE["open"] -= 1


def slow():
    for number in range(6):
        yield b"data: %d\n\n" % number
        time.sleep(0.5)
    time.sleep(30)


def reply(request):
    if request.headers["Authorization"] != "Bearer good":
        return 401, {"message": "sign in"}
    match request.path:
        case "/parts":
            return 200, iter([b'event: stop\ndata: {"text": "a"}\n\nevent: delta\ndata: {"text": "b"}\n\n']), EVENTS
        case "/flood":
            return 200, (b"data: %d%s\n\n" % (number, b"x" * 60_000) for number in range(4000)), EVENTS
        case "/quiet":
            return 200, quiet(), EVENTS
        case "/slow":
            return 200, slow(), EVENTS
        case "/posts":
            return [{"id": 1, "title": "a", "note": "kept"}, {"id": 2, "title": "a"}]
        case "/post-events":
            return 200, iter([POST_EVENTS]), EVENTS
        case "/changes":
            lines = b'{"gone": 3}\n{}\n{"post": {"id": 1, "title": "z"}}\n'
            return 200, iter([lines]), {"Content-Type": "application/x-ndjson"}
    return STATE
