"""An installed Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import json
import shutil
import subprocess
import time
from contextlib import closing, contextmanager

import websocket

ENTER, HOME = "\ue007", "\ue011"  # WebDriver key codes
TIMEOUT_SECONDS = 60
POINTER_ACTIONS = ["pointerDown", "pointerUp"]
KEY_ACTIONS = ["keyDown", "keyUp"]


def wait_until(get_value, description):
    """Poll `get_value` until its result is truthy, and return that result.

    Raise TimeoutError, naming `description`, after TIMEOUT_SECONDS.
    """
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := get_value()):
        if time.monotonic() >= deadline:
            raise TimeoutError(f"timed out after {TIMEOUT_SECONDS} s waiting for {description}")
        time.sleep(0.1)
    return value


class Tab:
    """A tab, controlled through the BiDi WebSocket `socket`. `errors` lists its logged errors."""

    def __init__(self, socket):
        self.socket, self.errors = socket, []
        self.send_command("session.new", capabilities={})
        self.context = self.send_command("browsingContext.create", type="tab")["context"]
        self.send_command("session.subscribe", events=["log.entryAdded"], contexts=[self.context])

    def send_command(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv()))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open_url(self, url, width):
        viewport = {"width": width, "height": 850}
        self.send_command("browsingContext.setViewport", context=self.context, viewport=viewport)
        self.send_command(
            "browsingContext.navigate", context=self.context, url=url, wait="complete"
        )

    def _evaluate_remote_value(self, script):
        target = {"context": self.context}
        reply = self.send_command(
            "script.evaluate", expression=script, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]

    def evaluate_script(self, script):
        """Return the value of the JavaScript expression `script`: a number, string or boolean."""
        return self._evaluate_remote_value(script).get("value")

    def _make_visible_element_script(self, selector):
        matches = f"document.querySelectorAll({json.dumps(selector)})"
        return f"[...{matches}].find(e => e.checkVisibility())"

    def wait_for_text(self, selector):
        """Wait until the first visible match of `selector` has text, and return that text."""
        script = f"{self._make_visible_element_script(selector)}?.innerText"
        return wait_until(lambda: self.evaluate_script(script), selector)

    def _perform_actions(self, source_type, actions):
        source = {"type": source_type, "id": source_type, "actions": actions}
        self.send_command("input.performActions", context=self.context, actions=[source])

    def hover(self, selector):
        element_script = self._make_visible_element_script(selector)
        element_id = wait_until(
            lambda: self._evaluate_remote_value(element_script).get("sharedId"), selector
        )
        self.evaluate_script(
            f"{element_script}.scrollIntoView({{block: 'center', behavior: 'instant'}})"
        )
        origin = {"type": "element", "element": {"sharedId": element_id}}
        self._perform_actions(
            "pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        )

    def click(self, selector):
        self.hover(selector)
        self._perform_actions("pointer", [{"type": name, "button": 0} for name in POINTER_ACTIONS])

    def type_text(self, text):
        keys = [{"type": name, "value": key} for key in text for name in KEY_ACTIONS]
        self._perform_actions("key", keys)


@contextmanager
def launch_firefox(profile_directory):
    """Start headless Firefox with the profile in `profile_directory`, and yield a Tab."""
    executable = shutil.which("firefox-esr") or shutil.which("firefox")
    assert executable, "this test needs firefox-esr or firefox on the PATH"
    preferences = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
    (profile_directory / "user.js").write_text(
        preferences
    )  # otherwise it contacts Mozilla at startup
    command = [
        executable,
        "--headless",
        "--profile",
        profile_directory,
        "--remote-debugging-port",
        "0",
    ]
    server_file = profile_directory / "WebDriverBiDiServer.json"  # Firefox writes its port here
    with subprocess.Popen(command) as process:
        try:
            text = wait_until(
                lambda: server_file.exists() and server_file.read_text(), "Firefox to start"
            )
            server = json.loads(text)
            url = "ws://{ws_host}:{ws_port}/session".format(**server)
            socket = websocket.create_connection(url, TIMEOUT_SECONDS, suppress_origin=True)
            with closing(socket):
                tab = Tab(socket)
                yield tab
                tab.send_command("browser.close")
                process.wait(TIMEOUT_SECONDS)
        finally:
            process.terminate()
