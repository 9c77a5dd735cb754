"""A bare WebKitGTK window for its driver, whose own browser can't be as narrow as a phone.

Debian's own Python runs this, as only it has the bindings.
"""

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402


def start_session(context, session):
    browser = WebKit2.ApplicationInfo()
    browser.set_name("ddz")
    session.set_application_info(browser)
    session.connect("create-web-view", lambda session: view)


context = WebKit2.WebContext.new_ephemeral()
context.set_automation_allowed(True)
context.connect("automation-started", start_session)
view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
view.connect("close", Gtk.main_quit)
view.load_uri("about:blank")
window = Gtk.Window(child=view)
window.show_all()
Gtk.main()
