"""Qt 5's web view, which is Chromium 87. Debian's own Python runs this, as only it has PyQt."""

import sys

from PyQt5.QtCore import QUrl
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication

application = QApplication(sys.argv)
view = QWebEngineView()
view.resize(1440, 900)
view.load(QUrl("about:blank"))
view.show()
application.exec()
