"""A network between a browser and a test server, which can be slow, silent or a failing proxy."""

import socket
import time
from contextlib import suppress
from threading import Event, Thread

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Relay:
    def __init__(self, server):
        self.server, self.delay, self.is_bad_gateway = server, 0, False
        self._flowing, self._sockets = Event(), []
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def fall_silent(self):
        """Nothing gets through, not even a close. What was sent arrives if the line comes back."""
        self._flowing.clear()

    def come_back(self):
        self._flowing.set()

    def drop_connections(self):
        while self._sockets:
            with suppress(OSError):
                self._sockets.pop().shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.come_back()
        self.drop_connections()

    def _accept(self):
        with suppress(OSError):
            while True:
                Thread(target=self._serve, args=self._listener.accept()[:1], daemon=True).start()

    def _serve(self, client):
        with suppress(OSError), client:
            if self.is_bad_gateway:
                client.recv(65536)
                client.sendall(BAD_GATEWAY)
                return
            with socket.create_connection(("127.0.0.1", self.server.port)) as server:
                self._sockets += [client, server]
                answers = Thread(target=self._carry, args=(server, client, True), daemon=True)
                answers.start()
                self._carry(client, server, False)
                answers.join()

    def _carry(self, source, target, is_answer):
        with suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self.delay * is_answer)
                self._flowing.wait()
                target.sendall(data)
        self._flowing.wait()
        with suppress(OSError):
            target.shutdown(socket.SHUT_WR)
