"""Django's PostgreSQL backend, made to work behind a pooler and to say why it cannot connect."""

from typing import Any, ClassVar, Self

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

# A frozen process must lose its row locks about when it loses its lease.
IDLE_TRANSACTION_MS = 3000


class Connection(psycopg.Connection):
    """The pool connects on threads of its own, and tells whoever is waiting only that the time ran out."""

    last_failure: ClassVar[str] = ""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            made = super().connect(*args, **kwargs)
        except psycopg.Error as error:
            cls.last_failure = str(error)
            raise
        cls.last_failure = ""
        return made


class DatabaseWrapper(base.DatabaseWrapper):
    is_unhurried = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool:
            self.pool.connection_class = Connection
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout as error:
            busy = "no connection came free in time; if the database is up, raise DATABASE_CONNECTIONS"
            raise psycopg.OperationalError(Connection.last_failure or busy) from error

    def _start_transaction_under_autocommit(self) -> None:
        """Django begins every atomic block with this. A pooler keeps a setting only for the length of a transaction."""
        limit = 0 if self.is_unhurried else IDLE_TRANSACTION_MS
        with self.wrap_database_errors:
            self.connection.execute(f"BEGIN; SET LOCAL idle_in_transaction_session_timeout = {limit}")
