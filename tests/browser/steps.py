"""Steps that the tests of the tray and of bad links share."""

import json

from playwright.sync_api import expect

# Notes each text that an element shows from now on.
RECORD = """(selector) => {
  window.texts = [];
  const note = () => texts.at(-1) === document.querySelector(selector).textContent
    || texts.push(document.querySelector(selector).textContent);
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
  note();
}"""


def table(server, slug, *arguments, step=0.05, turn=5):
    """Its path. Betting stays open until everyone is ready."""
    words = [slug, "--betting-seconds=3000", f"--step-seconds={step}", f"--turn-seconds={turn}", *map(str, arguments)]
    server.site.shell(f"from django.core.management import call_command; call_command('create_table', *{words})")
    return f"/t/{slug}/"


def confirmed(page, spot, chips):
    """Waits until the table itself says that this much is on the spot."""
    expect(page.locator(f"[data-spot={spot}] .crowd")).to_contain_text(f"{chips} ·")


def set_chips(server, nickname, hundredths):
    server.site.shell(
        "from table.models import Player; from table.services.players.moderation import move_chips;"
        f"p = Player.objects.get(nickname={nickname!r});"
        f"move_chips('test', p, {hundredths} - p.accounts.get().balance, 'test', 'to {hundredths}')",
    )


def stop_the_clock(page):
    """From now on the page's timers run only through `page.clock.run_for`. The clock must have been installed."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def double_tap(page, control, gap_ms=150):
    control.hover()  # waits until it takes taps
    box = control.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(gap_ms)


def commands_of(page):
    """A list that fills with what the page sends, on sockets that it opens from now on."""
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text))))
    return sent
