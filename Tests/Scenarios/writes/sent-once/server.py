import time

import records


def reply(request):
    if request.path.startswith("/dropped/"):
        return None
    if request.path == "/forward":
        return 307, None, {"Location": "/dropped/forwarded"}
    if request.path == "/stall":
        time.sleep(30)
    if request.path == "/payments":
        return request.json["status"], records.reply(request)[1]
    return 204, None
