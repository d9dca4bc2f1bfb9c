"""Five coins in three pages, told in several ways. A page that does not exist is refused."""

import json
from typing import Any

from request import Request

PAGES = {0: [{"id": 1}, {"id": 2}], 1: [{"id": 3}, {"id": 4}], 2: [{"id": 5}]}


def reply(request: Request) -> Any:
    match request.path.split("/")[1:]:
        case ["coins"]:
            assert request.query["size"] == "2"
            return {"items": PAGES[int(request.query["page"]) - 1], "totalPages": 3, "worth": 15}
        case ["spring"]:
            number = int(request.query.get("page", 0))
            return {"content": PAGES[number], "number": number, "last": number == 2}
        case ["from", first]:
            return {"data": PAGES[int(request.query.get("page", first)) - int(first)], "pages": 3}
        case ["counted"]:
            skip = int(request.query.get("skip", 0))
            coins = [{"id": number} for number in range(1, 6)][skip : skip + 2]
            return {"data": coins, "count": len(coins)}
    body = json.loads(request.body)
    page = body.get("page", 1)
    assert request.method == "POST" and not request.query and body["metal"] == "tin"
    return {"hits": PAGES[page - 1], "nextPage": str(page + 1) if page < 3 else None, "took": 7}
