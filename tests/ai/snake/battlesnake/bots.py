"""A Battlesnake server on loopback, which notes what it is sent."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def safe_move(request):
    board, head = request["board"], request["you"]["head"]
    taken = [part for snake in board["snakes"] for part in snake["body"]]
    for move, (dx, dy) in {"up": (0, 1), "left": (-1, 0), "down": (0, -1), "right": (1, 0)}.items():
        x, y = head["x"] + dx, head["y"] + dy
        if 0 <= x < board["width"] and 0 <= y < board["height"] and {"x": x, "y": y} not in taken:
            return {"move": move, "shout": f"<b>turn {request['turn']}</b>"}
    return {"move": "up"}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *words):
        pass

    def do_GET(self):
        self._note(None)
        self._reply(self.server.facts)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._note(body)
        self._reply(self.server.move(body) if self.path.endswith("/move") else {})

    def _note(self, body):
        self.server.seen.append((self.path, body))
        self.server.login = self.headers["Authorization"]

    def _reply(self, answer):
        """An answer is bytes, JSON, or a status for an answer that points elsewhere."""
        with suppress(OSError):  # the client may have given up
            self.send_response(answer if isinstance(answer, int) else 200)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(answer if isinstance(answer, bytes) else json.dumps(answer).encode())


@contextmanager
def running_bot(move=safe_move, facts=None):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.move, server.facts = move, facts or {"apiversion": "1", "color": "#2060ff"}
    server.seen, server.address = [], f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield server
    finally:
        server.shutdown()
        server.server_close()
