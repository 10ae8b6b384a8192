"""WebKit and Firefox, under Selenium. Each skips the test if it is not installed."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

from tests.support.processes import ROOT


def _program(*names):
    path = os.pathsep.join([os.environ["PATH"], str(ROOT / ".ci/programs/bin")])
    found = next((where for name in names if (where := shutil.which(name, path=path))), None)
    return found or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def _screen():
    """WebKitGTK cannot run without one. Xvfb picks a free display and prints its number."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    program = _program("WebKitWebDriver")
    with _screen() as display:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver
