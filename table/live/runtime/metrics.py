"""Prometheus metrics of this process."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2.5, 5)

SOCKETS = Gauge("natural_nine_sockets", "Open websockets")
CUT_OFF = Counter("natural_nine_sockets_cut_off", "Sockets that the server cut off", ["cause"])
BETS = Counter("natural_nine_bets", "Answers to bet commands", ["answer"])
ACK_SECONDS = Histogram("natural_nine_ack_seconds", "From a command's arrival to its answer", buckets=_SECONDS)
LATENESS_SECONDS = Histogram("natural_nine_dealer_lateness_seconds", "From a deadline to its step", buckets=_SECONDS)
LEASE_CHANGES = Counter("natural_nine_lease_changes", "Tables that this dealer took or gave up", ["change"])
TABLES_HELD = Gauge("natural_nine_tables_held", "Tables that this process deals")
