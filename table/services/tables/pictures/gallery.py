"""Which pictures a table has. Each is named by its content, so a form that arrives twice changes nothing more."""

import hashlib

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from table.models import Picture, Table
from table.services.common import clock, throttle
from table.services.play.transactions import TableTransaction, lock_table
from table.services.tables import controls
from table.services.tables.pictures import redrawing

MOST_SPONSORS = 5
MOST_UPLOADS_AN_HOUR = 60  # at one table; each is sent to every screen


def _redrawn(table: Table, upload: bytes) -> Picture:
    if table.status == Table.Status.CLOSED:
        raise ValidationError(_("This table is closed."))
    if not throttle.Allowance(f"pictures {table.pk}", MOST_UPLOADS_AN_HOUR, clock.HOUR_MS).take():
        raise ValidationError(_("You have sent many pictures in the last hour. Try again later."))
    content = redrawing.redraw(upload)
    name = hashlib.sha256(content).hexdigest()[:32]
    return Picture(table=table, name=name, content_type=redrawing.CONTENT_TYPE, content=content)


def _change(transaction: TableTransaction, actor: str, new: Picture | None, **names: object) -> None:
    table = transaction.table
    if new and not table.pictures.filter(name=new.name).exists():
        new.save()
    controls.change(transaction, actor, "set pictures", **names)
    table.pictures.exclude(name__in=[table.logo, *table.sponsors]).delete()


def set_logo(table: Table, actor: str, upload: bytes) -> None:
    picture = _redrawn(table, upload)
    with lock_table(table.pk) as transaction:
        _change(transaction, actor, picture, logo=picture.name)


def add_sponsor(table: Table, actor: str, upload: bytes, *, replacing: str = "") -> None:
    picture = _redrawn(table, upload)
    with lock_table(table.pk) as transaction:
        swapped = (picture.name if name == replacing else name for name in transaction.table.sponsors)
        sponsors = list(dict.fromkeys([*swapped, picture.name]))
        if len(sponsors) > MOST_SPONSORS:
            raise ValidationError(_("There is room for %(most)d sponsors. Remove one first.") % {"most": MOST_SPONSORS})
        _change(transaction, actor, picture, sponsors=sponsors)


def remove_logo(table: Table, actor: str) -> None:
    with lock_table(table.pk) as transaction:
        _change(transaction, actor, None, logo="")


def remove_sponsor(table: Table, actor: str, name: str) -> None:
    with lock_table(table.pk) as transaction:
        _change(transaction, actor, None, sponsors=[each for each in transaction.table.sponsors if each != name])
