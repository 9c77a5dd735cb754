from .wording import as_laid  # noqa: F401
