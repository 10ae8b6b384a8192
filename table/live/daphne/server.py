"""Daphne's server without the work that grows with the number of open sockets, any of which could hold up a card."""

from typing import Any

from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol

SOCKETS_PER_TURN = 16


class QuietServer(Server):
    """Daphne walks every connection once a second. This has it look only at those that are starting or ending."""

    connections: dict[Any, dict[str, Any]]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._unopened: set[Any] = set()
        self._ending: set[Any] = set()

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        self._unopened.add(protocol)

    def protocol_disconnected(self, protocol: Any) -> None:
        super().protocol_disconnected(protocol)
        self._ending.add(protocol)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if (queue := super().create_application(protocol, scope)) is not None:
            self.connections[protocol]["application_instance"].add_done_callback(lambda _: self._ending.add(protocol))
        return queue

    def application_checker(self) -> None:
        everyone, ending = self.connections, [protocol for protocol in self._ending if protocol in self.connections]
        self.connections = kept = {protocol: everyone[protocol] for protocol in ending}
        try:
            super().application_checker()
        finally:
            self.connections = everyone
        for protocol in ending:
            if protocol not in kept:
                del everyone[protocol]
        self._ending = {protocol for protocol, details in kept.items() if "disconnected" in details}

    def timeout_checker(self) -> None:
        """Daphne would ping every socket in one burst, and close those that are slow to answer. See liveness.py."""
        self._unopened = {
            protocol
            for protocol in self._unopened
            if protocol in self.connections and getattr(protocol, "state", None) != WebSocketProtocol.STATE_OPEN
        }
        for protocol in list(self._unopened):
            protocol.check_timeouts()
        twisted_loop.call_later(2, self.timeout_checker)


class ShortTurns:
    """Stands in for the loop's epoll, and reports a few ready sockets at a time; the kernel rotates through the rest.

    The loop runs timers only between turns, so a turn that served a whole burst would hold up every card.
    """

    def __init__(self, epoll: Any) -> None:
        self._epoll = epoll

    def poll(self, timeout: float, _: int) -> Any:
        return self._epoll.poll(timeout, SOCKETS_PER_TURN)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._epoll, name)


def shorten_turns() -> None:
    selector: Any = getattr(twisted_loop, "_selector", None)
    if type(getattr(selector, "_selector", None)).__name__ == "epoll":
        selector._selector = ShortTurns(selector._selector)
