"""A loopback relay that makes a link slow: `python -m benchmarks.relay PORT MILLISECONDS` prints its own port.

Whatever a client sends is held for that long, so each round trip takes so much longer. Threads that sleep keep the
time better than an event loop's timers, which go by whole milliseconds.
"""

import socket
import sys
import threading
import time
from contextlib import suppress


def pass_on(source, target, seconds):
    with suppress(OSError), source:
        while data := source.recv(1 << 18):
            if seconds:
                time.sleep(seconds)
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def serve(port, seconds):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(listener.getsockname()[1], flush=True)
        while True:
            client, _ = listener.accept()
            server = socket.create_connection(("127.0.0.1", port))
            for source, target, delay in (client, server, seconds), (server, client, 0):
                target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                threading.Thread(target=pass_on, args=(source, target, delay), daemon=True).start()


if __name__ == "__main__":
    serve(int(sys.argv[1]), float(sys.argv[2]) / 1000)
