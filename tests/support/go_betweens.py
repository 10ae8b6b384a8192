"""What stands between the product and its browsers or stores at a real host. Each ends with the site that it is for."""

import os
import shutil

import pytest

from tests.support.certificate import make_certificate
from tests.support.processes import Process, free_port, is_listening, wait_for


def _program(name):
    return shutil.which(name) or shutil.which(f"/usr/sbin/{name}") or pytest.skip(f"{name} is not installed")


def _start(site, command, port, **options):
    site.processes.append(process := Process(command, site.folder, "", **options).launch())
    wait_for(lambda: is_listening(port) or process.popen.poll() is not None, command[0])
    assert process.popen.poll() is None, process.log
    return process


def start_nginx(site, configuration, port):
    folder = site.folder
    folders = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    top = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    (folder / "nginx.conf").write_text(f"{top} http {{ access_log off; {folders} {configuration} }}")
    return _start(site, [_program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"], port)


def start_caddy(site, caddyfile, port, domain):
    """With a certificate from its own authority, which is installed nowhere. Returns it and that authority's file."""
    options = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    (site.folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{caddyfile}")
    home = site.folder / "caddy"
    command = [_program("caddy"), "run", "--config", site.folder / "Caddyfile"]
    env = {"DOMAIN": domain, "HOME": home, "XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
    shutil.rmtree(home, ignore_errors=True)
    caddy = _start(site, command, port, env=env)
    wait_for(lambda: "certificate obtained successfully" in caddy.log, "Caddy's certificate")
    return caddy, home / "caddy/pki/authorities/local/root.crt"


def start_pgbouncer(site, postgres):
    """In transaction mode, and wiping each session after each transaction. Returns the site's database through it."""
    port, path = free_port(), postgres.folder / "pgbouncer.ini"
    path.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=nine\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 4\n"
        "server_reset_query_always = 1\n"
    )
    _start(site, [_program("pgbouncer"), path], port, **({"user": "nobody"} if os.geteuid() == 0 else {}))
    return site.env["DATABASE_URL"].replace(f":{postgres.port}/", f":{port}/")


def start_tls_redis(site):
    port, key = free_port(), site.folder / "redis.pem"
    make_certificate(key)
    tls = ["--tls-port", port, "--tls-cert-file", key, "--tls-key-file", key, "--tls-auth-clients", "no"]
    options = ["--port", 0, "--bind", "127.0.0.1", "--save", "", "--dir", site.folder, "--requirepass", "hunter2"]
    _start(site, [_program("redis-server"), *tls, *options], port)
    return f"rediss://:hunter2@127.0.0.1:{port}"
