"""PUT replaces a record, but for baskets. Sheets have strong ETags, and tiles weak ones."""

import json
import zlib
from urllib.parse import parse_qsl

import records
from records import RECORDS


def versioned(request, prefix):
    def tag():
        return f'{prefix}"{zlib.crc32(json.dumps(RECORDS[request.path]).encode())}"'

    condition = request.headers["If-Match"]
    if condition and (prefix or condition != tag() or RECORDS[request.path].get("contested")):
        return 412, {}
    return 200, records.reply(request), {"ETag": tag()}


def reply(request):
    match request.path.split("/")[1], request.method:
        case _, "PATCH":
            return 405, {}
        case "sheets", _:
            return versioned(request, "")
        case "tiles", _:
            return versioned(request, "W/")
        case "baskets", "PUT":
            request.method = "PATCH"
        case "coupons", "PUT":
            request.body = json.dumps(dict(parse_qsl(request.body.decode())))
        case "parcels", method:
            if method == "PUT":
                request.body = json.dumps(request.json["parcel"])
            return {"data": records.reply(request)}
    return records.reply(request)
