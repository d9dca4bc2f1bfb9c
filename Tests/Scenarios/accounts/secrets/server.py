import os


def reply(request):
    match request.path.split("/")[1:]:
        case ["away", status, *_]:
            # It passes the query on, as a server that has moved does.
            query = "".join(request.target.partition("?")[1:])
            return int(status), None, {"Location": f"{os.environ['OTHER_URL']}/elsewhere{query}"}
        case ["moved"]:
            return 307, None, {"Location": "/here"}
        case ["session"]:
            return 204, None, {"Set-Cookie": "session=SECRET; Path=/"}
        case ["refuse"]:
            return 403, {"owner": "ada", "digits": "SECRET"}, {"Set-Cookie": "session=SECRET; Path=/refuse"}
        case ["cards", *_]:
            return {"id": 1, "owner": "ada", "digits": "SECRET"}
    return 204, None
