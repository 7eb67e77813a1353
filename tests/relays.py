"""A TCP relay on loopback that loses a connection at a chosen message."""

import socket
import threading
from contextlib import contextmanager, suppress
from typing import NamedTuple


class Cut(NamedTuple):
    words: list[bytes]
    is_delivered: bool
    stays_down: bool


class Relay:
    def __init__(self, listener, port):
        self.port, self.cuts, self.is_down = listener.getsockname()[1], 0, False
        self._listener, self._port, self._cut = listener, port, None
        self._open = set()

    def cut_at(self, *words, is_delivered=False, stays_down=False):
        """Once, when a client has sent these in turn. The last arrives only if `is_delivered`."""
        self._cut = Cut([each.encode() for each in words], is_delivered, stays_down)

    def drop_all(self):
        for each in list(self._open):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._relay, args=(client,)).start()

    def _relay(self, client):
        with client, socket.socket() as server, suppress(OSError):
            if self.is_down:
                return
            server.connect(("127.0.0.1", self._port))
            for each in (client, server):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._open.add(client)
            answers = threading.Thread(target=_pass_on, args=(server, client))
            answers.start()
            try:
                self._pass_on_until_cut(client, server, answers)
            finally:
                with suppress(OSError):
                    server.shutdown(socket.SHUT_RDWR)
                answers.join()

    def _pass_on_until_cut(self, client, server, answers):
        while sent := client.recv(1 << 16):
            cut = self._cut
            while cut and cut.words and cut.words[0] in sent:
                cut.words.pop(0)
            if cut and not cut.words:
                self._cut, self.cuts, self.is_down = None, self.cuts + 1, cut.stays_down
                client.shutdown(socket.SHUT_RDWR)
                if cut.is_delivered:
                    server.sendall(sent)
                    answers.join()
                if cut.stays_down:
                    self.drop_all()
                return
            server.sendall(sent)


def _pass_on(source, target):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            target.sendall(data)
        target.shutdown(socket.SHUT_RDWR)


@contextmanager
def relaying(port):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        relay = Relay(listener, port)
        accepting = threading.Thread(target=relay.accept)
        accepting.start()
        try:
            yield relay
        finally:
            listener.shutdown(socket.SHUT_RDWR)
            accepting.join()
            relay.drop_all()
