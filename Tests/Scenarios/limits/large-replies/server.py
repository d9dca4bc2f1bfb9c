"""The path is /shape/size. A whole reply has `size` bytes once inflated; a cut one lacks its last `size`."""

import gzip
import itertools
import zlib

MIB = 2**20
TABLE = "".join(f"{n},{n * n}\n" for n in range(20000)).encode()
GZIP = {"Content-Encoding": "gzip"}


def reply(request):
    _, shape, size = request.path.split("/")
    size = int(size)
    if request.headers["Accept-Encoding"] == "identity" and shape in ("streamed-gzip", "deflate"):
        shape = "streamed"
    if request.headers["Accept-Encoding"] == "identity" and shape == "cut-gzip":
        shape = "table"
    match shape:
        case "table":
            return 200, TABLE
        case "plain":
            return 200, b" " * size
        case "streamed":
            return 200, iter([b" " * size])
        case "gzip":
            return 200, gzip.compress(b" " * size), GZIP
        case "streamed-gzip":
            return 200, iter([gzip.compress(b" " * size)]), GZIP
        case "deflate":
            return 200, iter([zlib.compress(b" " * size)]), {"Content-Encoding": "deflate"}
        case "cut-gzip":
            return 200, gzip.compress(TABLE)[:-size], GZIP
        case "cut-streamed-gzip":
            return 200, iter([gzip.compress(TABLE)[:-size]]), GZIP
        case "cut-deflate":
            return 200, iter([zlib.compress(TABLE)[:-size]]), {"Content-Encoding": "deflate"}
        case "error":
            return 500, b" " * size
        case "endless-error":
            return 500, itertools.repeat(b" " * MIB)
        case "endless":
            return 200, itertools.repeat(b" " * MIB)
    packer = zlib.compressobj(9, zlib.DEFLATED, 31)
    first, again = (packer.compress(b" " * MIB) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return {"packed": 200, "packed-error": 500}[shape], first + again * (size // MIB - 1), GZIP
