"""The game's web pages: static files that link to each other alone, and hold no player's address."""

from gateway.views.site.writing import write_site

__all__ = ["write_site"]
