"""The product as it is shipped: a git URL, the Procfile, and behind nginx."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.certificate import make_certificate
from tests.support.clients import Visitor, guest
from tests.support.go_betweens import start_nginx, start_pgbouncer, start_tls_redis
from tests.support.processes import ROOT, Process, Site, free_port


def run(*command, **options):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


async def play_a_round(server, slug, player, **options):
    client = await player.sit_at(slug, server, **options)
    number = (await client.open_round())["round"]
    await client.do("bet", round=number, stakes={"banker": 100})
    await client.do("ready", round=number)
    assert (await client.next("settled"))["staked"] == 100


async def test_installed_outside_the_checkout_it_plays_rounds(tmp_path):
    """From a git URL, for which pip builds the wheel."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    copy = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "__pycache__", "docs", "tests")
    )
    for arguments in (["init"], ["add", "."], ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "Copy"]):
        run("git", *arguments, cwd=copy)
    # A new environment that borrows this one's libraries, but not its link to the checkout.
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    next(tmp_path.glob("env/lib/*/site-packages")).joinpath("libraries.pth").write_text(sysconfig.get_path("purelib"))
    run(
        tmp_path / "env/bin/python",
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--ignore-installed",
        f"git+file://{copy}",
    )
    shutil.rmtree(copy)
    with Site(tmp_path / "elsewhere", program=[tmp_path / "env/bin/natural-nine"], PATH="") as site:
        assert site.shell("import table; print(table.__file__)").startswith(str(tmp_path / "env"))
        server = site.serve()
        player = guest(server)
        page = player.get("/t/main/", Accept_Language="zh-CN").text + player.get("/admin/login/").text
        assert "大厅" in page
        assert {player.get(asset).status for asset in re.findall(r'"(/static/[^"]+)"', page)} == {200}
        await play_a_round(server, site.table("installed", betting=3000), player)


async def test_the_procfile_runs_under_honcho(cluster, postgres):
    """As on a Procfile host: through a pooler, with a self-signed Redis, and behind a router with no fixed address."""
    cluster.env |= {
        "DATABASE_URL": start_pgbouncer(cluster, postgres),
        "REDIS_URL": start_tls_redis(cluster) + "?ssl_cert_reqs=none",
        "PROXY_HOPS": "1",
    }
    port, programs = free_port(), Path(sys.executable).parent
    env = cluster.env | {"PATH": f"{programs}:{cluster.env['PATH']}", "PORT": str(port)}
    assert "ready" in run(programs / "honcho", "start", "release", cwd=ROOT, env=env)
    honcho = Process(
        [programs / "honcho", "start", "web", "dealer"], cluster.folder, "Natural Nine is at", cwd=ROOT, env=env
    )
    cluster.processes.append(honcho)
    server = honcho.start()
    server.url = f"http://127.0.0.1:{port}"
    await play_a_round(server, cluster.table("procfile", betting=3000), guest(server))
    assert not re.search("WARNING|ERROR", server.log), server.log


async def test_the_nginx_example_carries_pages_and_websockets_over_https(tmp_path):
    with Site(tmp_path, HTTPS=1, TRUSTED_PROXIES="127.0.0.1") as site:
        server, port, trust = site.serve(), free_port(), make_certificate(tmp_path / "key.pem")
        example = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/running/deployment.md").read_text(), re.DOTALL)[1]
        for pattern, ours in (
            (r"listen 443", f"listen 127.0.0.1:{port}"),
            (r"/etc/\S+pem", tmp_path / "key.pem"),
            (r":800\d", f":{server.port}"),
        ):
            example = re.sub(pattern, str(ours), example)
        start_nginx(site, example, port)
        trust.check_hostname = False
        proxy = SimpleNamespace(url=f"https://127.0.0.1:{port}")
        player = Visitor(proxy, "Ann", tls=trust)
        assert all(cookie.secure for cookie in player.jar)
        assert "max-age" in player.get("/").headers["Strict-Transport-Security"]
        await play_a_round(proxy, site.table("proxied", betting=3000), player, ssl=trust)
