"""An operator's app that sends its signed-in user to their memory page. The token is a --portal agent's.

PREFSITE_URL=… PREFSITE_TOKEN=… python examples/operator_app.py kim 8001
"""

import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from prefsite_client import Prefsite

# A form, and not a link: each press mints a link that works once, so nothing must fetch it ahead of the person.
HOME = b"""<!doctype html><html lang="en"><title>Shop</title>
<form method="post"><button>What the assistant remembers about me</button></form>"""


def main(user: str, port: str) -> None:
    """A real app takes `user` from its own session, and never from the request."""

    class Shop(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(HOME)

        def do_POST(self) -> None:
            link = prefsite.portal_link(user, return_url=address)  # on the server, where the token stays
            self.send_response(303)
            self.send_header("Location", link)
            self.end_headers()

    with Prefsite() as prefsite, HTTPServer(("127.0.0.1", int(port)), Shop) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        print(address, flush=True)
        server.serve_forever()


if __name__ == "__main__":
    main(*sys.argv[1:])
