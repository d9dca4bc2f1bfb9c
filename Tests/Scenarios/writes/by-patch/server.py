"""PUT keeps a field that is left out, as Rails and Django do."""

import records


def reply(request):
    if request.method == "PUT":
        request.method = "PATCH"
    return records.reply(request)
