"""Each list has a habit that a client cannot work out from the records."""

import records


def reply(request):
    result = records.reply(request)
    match request.method, request.path:
        case "GET", "/entries":
            return result[::-1]
        case "GET", "/names":
            found = [name for name in result if request.query.get("text", "").lower() in name["text"].lower()]
            return sorted(found, key=lambda name: name["text"].lower()) if "sort" in request.query else found
        case "GET", "/jobs" | "/orders":
            return [record for record in result if request.query.get("stage", "waiting") in ("all", record["stage"])]
        case "GET", "/tickets":
            return [{"id": ticket["id"], "title": ticket["title"]} for ticket in result]
        case "PATCH", "/tickets/1":
            return {"id": 1, "title": result["title"]}
    return result
