"""Discord's and Slack's webhooks on loopback, as their docs describe them."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DISCORD = "https://discord.com/api/webhooks/123456789012345678/s3cret-T0ken_of_discord"
SLACK = "https://hooks.slack.com/services/T0000AAAA/B0000BBBB/s3cretT0kenOfSlack"
HANG = "hang"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.attempts.append(self.path)
        answer = self.server.script.pop(0) if self.server.script else (self._status_for(body), {})
        if answer == HANG:
            self.server.closing.wait(30)
            return
        status, headers = answer
        if status in (200, 204):
            self.server.messages.append(body)
        self.send_response(status)
        for name, value in {"Content-Length": 0, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _status_for(self, body):
        if SLACK.endswith(self.path):
            return 200 if body.get("text") else 400
        if not DISCORD.endswith(self.path.partition("?")[0]):
            return 404
        if not self.headers["User-Agent"].startswith("DiscordBot ("):
            return 403
        return 204 if 0 < len(body.get("content", "")) <= 2000 else 400

    def log_message(self, *_):
        pass


class ChatServices(ThreadingHTTPServer):
    """`script` has the answers to give before it behaves again: each a status and headers, or HANG."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.messages, self.attempts, self.script, self.closing = [], [], [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def texts(self):
        """As a reader sees them."""
        unseen = dict.fromkeys(map(ord, "\u200b\u2068\u2069"))
        return [(body.get("content") or body["text"]).translate(unseen) for body in self.messages]

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
