"""Browsers that Playwright can't drive, each through its own protocol.

All can `open` an address, `evaluate` an expression, `resize`, `tap` a point with real input
events, and take a `screenshot`.
"""

import json
import os
import shutil
import subprocess
from base64 import b64decode
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path

from websockets.sync.client import connect

from .servers import Service, wait_until

DEBIAN_PYTHON = "/usr/bin/python3"
WINDOWS = Path(__file__).with_name("windows")


class EngineError(Exception):
    pass


def debian_python_runs(code):
    command = [DEBIAN_PYTHON, "-I", "-c", code]
    return shutil.which(DEBIAN_PYTHON) and subprocess.run(command, check=False).returncode == 0


class Engine(Service):
    def __init__(self, **environment):
        super().__init__()
        self.options = {"env": {"PATH": os.environ["PATH"], "HOME": self.folder, **environment}}

    def request(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as http:
            http.request(method, path, None if body is None else json.dumps(body))
            return json.load(http.getresponse())


class SocketEngine(Engine):
    """One that takes numbered commands over a WebSocket."""

    calls = 0

    def call(self, method, **params):
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(60))).get("id") != self.calls:
            pass
        if "error" in answer:
            raise EngineError(answer)
        return answer["result"]

    def connect(self, address):
        self.connection = ExitStack()
        self.socket = self.connection.enter_context(
            connect(address, proxy=None, max_size=None, ping_interval=None)
        )

    def stop(self):
        self.connection.close()
        return super().stop()


def pointer_actions(kind, x, y):
    """A press and a release, as WebDriver spells them."""
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": kind, "parameters": {"pointerType": kind}, "actions": steps}]


class Chromium87(SocketEngine):
    packages = "python3-pyqt5.qtwebengine"
    FLAGS = (
        "--no-sandbox --disable-gpu --disable-dev-shm-usage --mute-audio "
        "--disable-background-networking --disable-component-update --no-pings"
    )

    @staticmethod
    def is_installed():
        return debian_python_runs("import PyQt5.QtWebEngineWidgets")

    def __init__(self):
        super().__init__(
            QT_QPA_PLATFORM="offscreen",
            QT_QUICK_BACKEND="software",
            QTWEBENGINE_CHROMIUM_FLAGS=self.FLAGS,
        )
        self.options["env"]["QTWEBENGINE_REMOTE_DEBUGGING"] = f"127.0.0.1:{self.port}"
        self.command = [DEBIAN_PYTHON, "-I", WINDOWS / "chromium87.py"]

    def start(self):
        super().start()
        self.connect(wait_until(lambda: self.request("GET", "/json"))[0]["webSocketDebuggerUrl"])
        self.call("Emulation.setTouchEmulationEnabled", enabled=True)
        return self

    def open(self, address):
        self.call("Page.navigate", url=address)

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in answer:
            raise EngineError(answer)
        return answer["result"].get("value")

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.call("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=False)

    def tap(self, x, y):
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def screenshot(self):
        return b64decode(self.call("Page.captureScreenshot")["data"])


class WebKit(Engine):
    """WebKitGTK, on a screen of its own. Its driver has a mouse, but no finger."""

    packages = "gir1.2-webkit2-4.1 python3-gi webkit2gtk-driver xvfb"

    @staticmethod
    def is_installed():
        has_bindings = debian_python_runs("import gi; gi.require_version('WebKit2', '4.1')")
        return has_bindings and shutil.which("WebKitWebDriver") and shutil.which("Xvfb")

    def __init__(self):
        super().__init__(NO_AT_BRIDGE="1")
        self.command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={self.port}"]
        self.session = "/session"

    def start(self):
        xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1100x24"]
        self.screen = subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True)
        with self.screen.stdout as display:
            self.options["env"]["DISPLAY"] = f":{display.readline().strip()}"
        super().start()
        window = {"binary": DEBIAN_PYTHON, "args": ["-I", str(WINDOWS / "webkit.py")]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": window}}
        self.session += "/" + self.call("POST", "", {"capabilities": wanted})["sessionId"]
        return self

    def stop(self):
        try:
            self.call("DELETE", "")
        finally:
            super().stop()
            self.screen.terminate()
            self.screen.wait()

    def call(self, method, path, body=None):
        value = self.request(method, self.session + path, body)["value"]
        if isinstance(value, dict) and "error" in value:
            raise EngineError(value)
        return value

    def open(self, address):
        self.call("POST", "/url", {"url": address})

    def evaluate(self, expression):
        return self.call("POST", "/execute/sync", {"script": f"return ({expression})", "args": []})

    def resize(self, width, height):
        self.call("POST", "/window/rect", {"width": width, "height": height})

    def tap(self, x, y):
        self.call("POST", "/actions", {"actions": pointer_actions("mouse", x, y)})

    def screenshot(self):
        return b64decode(self.call("GET", "/screenshot"))


class Firefox(SocketEngine):
    PREFERENCES = {
        "network.dns.disabled": True,  # so that nothing but the site's bare address is reached
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "datareporting.policy.dataSubmissionEnabled": False,
        "datareporting.healthreport.uploadEnabled": False,
        "toolkit.telemetry.enabled": False,
        "app.normandy.enabled": False,
    }

    def __init__(self):
        super().__init__()
        lines = (f'user_pref("{k}", {json.dumps(v)});' for k, v in self.PREFERENCES.items())
        (self.folder / "user.js").write_text("\n".join(lines))
        self.command = ["firefox-esr", "--headless", "--profile", self.folder]
        self.command += ["--remote-debugging-port", str(self.port), "about:blank"]

    def start(self):
        super().start()
        wait_until(lambda: "BiDi listening" in self.log)
        self.connect(f"ws://127.0.0.1:{self.port}/session")
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]
        return self

    def open(self, address):
        self.call("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, expression):
        answer = self.call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        if "exceptionDetails" in answer:
            raise EngineError(answer)
        return json.loads(answer["result"]["value"])

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.call("browsingContext.setViewport", context=self.tab, viewport=size)

    def tap(self, x, y):
        self.call("input.performActions", context=self.tab, actions=pointer_actions("touch", x, y))

    def screenshot(self):
        return b64decode(self.call("browsingContext.captureScreenshot", context=self.tab)["data"])
