"""A poor network on loopback: it delays every byte, and can go down or silent."""

import socket
import socketserver
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Thread


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, app_port, round_trip):
        super().__init__(("127.0.0.1", 0), None)
        self.app_port, self.one_way = app_port, round_trip / 2
        self.url = f"http://classroom.test:{self.server_address[1]}"
        self.browsers, self.is_up, self.is_silent = [], True, False

    def finish_request(self, browser, _):
        if self.is_up:
            self.browsers.append(browser)
            with socket.create_connection(("127.0.0.1", self.app_port)) as app:
                in_background(self.carry, browser, app)
                self.carry(app, browser)

    def carry(self, source, target):
        on_the_way = SimpleQueue()
        in_background(self.collect, source, on_the_way)
        with suppress(OSError):
            lost = False  # a stream with a gap never recovers
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                if not (lost := lost or self.is_silent):
                    target.sendall(data)
        hang_up(target)

    def collect(self, source, on_the_way):
        with suppress(OSError):
            while data := source.recv(2**16):
                on_the_way.put((time.monotonic() + self.one_way, data))
        on_the_way.put(None)

    @contextmanager
    def down(self):
        self.is_up = False
        for browser in self.browsers:
            hang_up(browser)
        yield
        self.is_up = True

    @contextmanager
    def silent(self):
        self.is_silent = True
        yield
        self.is_silent = False


def hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def in_background(work, *arguments):
    Thread(target=work, args=arguments, daemon=True).start()


@contextmanager
def relay_to(app, round_trip=0.1):
    with Relay(app.port, round_trip) as relay:
        in_background(relay.serve_forever)
        yield relay
        relay.shutdown()
