"""Lists three items a page. The first step of the path says which signs of more pages a reply has.

As in Laravel, a link has the page's number and nothing else of the query.
"""

import os

ITEMS = [{"id": n, "colour": "red" if n % 2 else "blue"} for n in range(1, 15)]


def reply(request):
    _, signs, collection = request.path.split("/")
    query = request.query
    found = [item for item in ITEMS if query.get("colour") in (None, item["colour"])]
    if query.get("sort") == "-id":
        found.reverse()
    page = int(query.get("page") or query.get("cursor") or int(query.get("offset", 0)) // 3 + 1)
    items, more = found[page * 3 - 3 : page * 3], page * 3 < len(found)
    link = f"{os.environ['BASE_URL']}{request.path}?page={page + 1}" if more else None
    body, headers = {"data": items}, {}
    match signs:
        case "header" if more:
            headers["Link"] = f'<{link}>; rel="next"'
        case "relative" if more:
            headers["Link"] = f'<?page={page + 1}>; rel="next"'
        case "next":
            body["next"] = link
        case "links":
            body |= {"links": {"next": link}, "meta": {"total": len(found)}}
        case "cursor":
            body |= {"next": str(page + 1) if more else None, "has_more": more}
        case "total":
            body["meta"] = {"total": len(found)}
            headers["X-Total-Count"] = len(found)
        case "flag":
            body["has_more"] = more
        case "stuck":
            body |= {"data": found[:3], "next": "2", "has_more": True, "meta": {"total": len(found)}}
        case "gap":
            body |= {"data": [] if page == 2 else items, "links": {"next": link}}
        case "lost" if page > 1:
            return 404, {}
        case "lost":
            body |= {"links": {"next": link}, "meta": {"total": len(found)}}
        case "away" if more:
            headers["Link"] = f'<{os.environ["OTHER_URL"]}{request.path}?page={page + 1}>; rel="next"'
    return 200, items if collection in ("items", "links") else body, headers
