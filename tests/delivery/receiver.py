"""A server on loopback that records what it is sent."""

import contextlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    headers: dict
    data: object


class Receiver:
    def __init__(self):
        self.url = None
        self.requests = []
        self.answer = lambda request: (200, {}, b"ok")

    def to(self, path):
        return [request.data for request in self.requests if request.path == path]


@contextlib.contextmanager
def receiving():
    receiver = Receiver()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            data = json.loads(body) if body else None
            receiver.requests.append(Request(self.command, self.path, dict(self.headers), data))
            answer = receiver.answer(receiver.requests[-1])
            with contextlib.suppress(OSError):  # The client may have given up.
                if not isinstance(answer, tuple):  # The raw bytes, piece by piece.
                    self.wfile.writelines(answer)
                    return
                status, headers, content = answer
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(content)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(content)

        do_GET = do_POST = do_PATCH = respond

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        receiver.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield receiver
        server.shutdown()
