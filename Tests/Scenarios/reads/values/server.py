import time

DATES = {"imf": "%a, %d %b %Y %H:%M:%S GMT", "rfc850": "%A, %d-%b-%y %H:%M:%S GMT", "asctime": "%a %b %e %H:%M:%S %Y"}
MOTTOS = {
    "bare": ("look twice", "text/plain"),
    "mislabelled": ("look twice", "application/json"),
    "quoted": ('"look twice"', "application/json"),
    "page": ("<p>Sign in</p>", "text/html"),
    "object": ("{}", "application/json"),
}


def reply(request):
    form = request.path.split("/")[-1]
    if request.path.startswith("/motto/"):
        return 200, MOTTOS[form][0], {"Content-Type": MOTTOS[form][1]}
    if request.path.startswith("/busy/"):
        return 503, None, {"Retry-After": time.strftime(DATES[form], time.gmtime(time.time() + 3600))}
    if request.path == "/nothing":
        return 200, "null", {"Content-Type": "application/json"}
    return 200, f"{request.target} {request.headers['Authorization']}"
