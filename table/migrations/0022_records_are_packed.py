from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("table", "0021_packed_records")]

    operations = [
        migrations.RemoveField("round", "record"),
        migrations.RenameField("round", "packed_record", "record"),
    ]
