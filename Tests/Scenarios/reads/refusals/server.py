"""Each framework's way to say that `customer_name` is short and the second line's `unit_count` is low."""

NAME, COUNT = "customer_name", "lines.1.unit_count"
BODIES = {
    "rails": (422, {NAME: ["short"], "lines[1].unit_count": ["low"]}),
    "django": (400, {NAME: ["short"], "lines": [{}, {"unit_count": ["low"]}]}),
    "laravel": (422, {"message": "No.", "errors": {NAME: ["short"], COUNT: ["low"]}}),
    "fastapi": (
        422,
        {"detail": [{"loc": ["body", NAME], "msg": "short"}, {"loc": ["body", "lines", 1, "unit_count"], "msg": "low"}]},
    ),
    "dotnet": (400, {"title": "No.", "errors": {"CustomerName": ["short"], "$.Lines[1].UnitCount": ["low"]}}),
    "spring": (
        400,
        {
            "error": "No.",
            "errors": [
                {"field": "customerName", "defaultMessage": "short", "code": "Size"},
                {"field": "lines[1].unitCount", "defaultMessage": "low", "code": "Min"},
            ],
        },
    ),
    "grpc": (
        400,
        {
            "message": "No.",
            "details": [{"fieldViolations": [{"field": NAME, "description": "short"}, {"field": COUNT, "description": "low"}]}],
        },
    ),
    "problem": (400, {"detail": "No.", "invalid-params": [{"name": NAME, "reason": "short"}, {"name": COUNT, "reason": "low"}]}),
    "nest": (400, {"statusCode": 400, "message": [f"{NAME} is short", f"{COUNT} is low"], "error": "No."}),
    "missing": (404, {"detail": "Not found."}),
    "nested": (409, {"error": {"message": "That room\nis taken."}}),
}


def reply(request):
    if request.path == "/echo":
        return 403, {"message": f"{request.headers['Authorization']} may not use {request.json['pin']}"}
    if request.path == "/endless":
        return 500, "word " * 10000, {"Content-Type": "text/plain"}
    return BODIES[request.path[1:]]
