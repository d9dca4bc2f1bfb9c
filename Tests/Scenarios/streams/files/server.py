from collections import Counter
from email import message_from_bytes

SIZE = 6 << 20
CUT = 5 << 20
ASKED = Counter()
OLD = "Mon, 01 Jan 2024 00:00:00 GMT"


def content(version):
    return bytes(range(version, 256)) * (SIZE // (256 - version)) + bytes(SIZE % (256 - version))


def download(request, kind):
    ASKED[kind] += 1
    is_first = ASKED[kind] == 1
    version = int(not is_first and kind in ("changed", "careless", "weak", "plain"))
    marks = {"weak": {"ETag": 'W/"0"'}, "dated": {"Last-Modified": OLD}, "plain": {}}.get(kind, {"ETag": f'"{version}"'})
    body = content(version)
    if kind == "huge":
        return 200, iter([b"x"]), {"Content-Length": 1 << 50}
    if kind == "whole":
        return 200, body
    if is_first or kind == "hopeless":
        return 200, iter([body[:CUT]]), marks | {"Content-Length": SIZE}
    if "Range" not in request.headers or (request.headers["If-Range"] not in marks.values() and kind != "careless"):
        return 200, body, marks
    start = int(request.headers["Range"][6:-1]) - (kind == "misplaced")
    end = min(SIZE, start + 400_000) if kind == "stingy" else SIZE
    return 206, body[start:end], marks | {"Content-Range": f"bytes {start}-{end - 1}/{SIZE}"}


def reply(request):
    if request.headers["Authorization"] != "Bearer good":
        return 401, {}
    if request.method == "GET":
        return download(request, request.path.removeprefix("/files/"))
    if request.path == "/moved":
        return 307, None, {"Location": "/here"}
    kind, name, body = request.headers["Content-Type"], "", request.body
    if request.method == "POST":
        part = list(message_from_bytes(f"Content-Type: {kind}\n\n".encode() + body).walk())[-1]
        kind, name, body = part.get_content_type(), part.get_filename(), part.get_payload(decode=True)
    return {"type": kind, "name": name, "isWhole": str(body == content(0))}
