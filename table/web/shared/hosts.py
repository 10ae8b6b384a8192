"""The host or co-host who sent a form."""

from table.models import Table
from table.services.common import audit_log
from table.web.shared.visitor import PageRequest


def actor(request: PageRequest, table: Table) -> str:
    """For the table's log. The view has found that this browser runs the table."""
    place = request.visitor.place_at(table)
    assert place
    return audit_log.host(place.person)
