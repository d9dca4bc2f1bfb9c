import threading
import time

polls = threading.Semaphore(0)
released = threading.Event()


def reply(request):
    match request.path:
        case "/poll":
            polls.release()
            released.wait()
        case "/poll/briefly" | "/second":
            time.sleep(1 if request.path == "/second" else 30)
        case "/waiting":
            return [n for n in range(8) if polls.acquire(timeout=2)]
        case "/release":
            released.set()
    return 204, None
