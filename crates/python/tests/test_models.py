"""The wheel reaches a model over HTTP. The server is a mock in this process, which needs the GIL."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import fieldwright


class Answer(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        message = {"content": json.dumps({"courier": "Swiftfoot"})}
        body = json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def test_a_model_answers_and_replay_needs_no_server() -> None:
    contract, text = {"fields": {"courier": "string"}}, "Swiftfoot will bring the boxes round."
    with HTTPServer(("127.0.0.1", 0), Answer) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1"
        model = {"name": "small", "api": "openai", "url": url, "model": "mock", "where": "local"}
        artifact = fieldwright.extract(text, contract, models=[model])
        server.shutdown()
    assert artifact.data == {"courier": "Swiftfoot"}
    assert artifact.fields["courier"]["tier"] == "local_inference"
    assert fieldwright.replay(artifact, text, contract) == []
