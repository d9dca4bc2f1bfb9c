"""Like many frameworks, it starts a session for a credential, and looks at the session first.

The token `ada-2` is Ada's, and one that ends in `-expired` is refused. An ETag is a version, the same for all users.
"""

import base64
import hashlib


def user_of(request):
    kind, _, token = request.headers.get("Authorization", "").partition(" ")
    if kind == "Basic":
        token = base64.b64decode(token).decode().partition(":")[0]
    token = token or request.headers.get("X-Key", "")
    if token.endswith("-expired"):
        return ""
    return request.headers.get("Cookie", "").removeprefix("session=") or token.partition("-")[0]


def forms(secret):
    """What someone who guesses the secret would look for in a file."""
    digests = [hashlib.new(name, secret).digest() for name in ("md5", "sha1", "sha256")]
    return [secret.decode(), *(text for d in [secret, *digests] for text in (d.hex(), base64.b64encode(d).decode()))]


def reply(request):
    if request.path == "/forms":
        return forms(request.query["of"].encode())
    if request.path == "/session" and request.method == "DELETE":
        return 204, None, {"Set-Cookie": "session=; Path=/; Max-Age=0"}
    if request.path == "/session":
        return 303, None, {"Set-Cookie": f"session={request.json['name']}; Path=/; HttpOnly", "Location": "/me"}
    if not (user := user_of(request)):
        return 401, {}
    server = "staging" if request.path.startswith("/staging/") else "production"
    note = {"id": 1, "text": f"{user} on {server}"}
    if request.path.endswith("/notes"):
        return [note]
    if "/notes/" in request.path:
        return note
    if request.headers["If-None-Match"] == '"1"':
        return 304, None, {"ETag": '"1"'}
    session = {} if request.headers["X-Key"] else {"Set-Cookie": f"session={user}; Path=/; HttpOnly"}
    return 200, {"name": user}, {"ETag": '"1"'} | session
