class RefusalError(Exception):
    """A request that is turned down. The message is for the player; `link` is a way onward."""

    def __init__(
        self, message: str, status: int = 409, link: tuple[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.link = link  # (address, label)
