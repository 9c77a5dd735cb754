"""Gathers the addresses of the installed features' pages and sockets."""

from .apps import import_from_features

_modules = import_from_features("urls")
urlpatterns = [pattern for module in _modules for pattern in module.urlpatterns]
socket_patterns = [one for module in _modules for one in getattr(module, "socket_patterns", ())]
