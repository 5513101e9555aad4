"""The ways in which asking a model fails."""


class ModelError(Exception):
    """The model gave no usable answer. The message is for the user."""


class ContextOverflow(ModelError):
    """The prompt does not fit the model's context. A shorter one may."""


class PicturesRefused(ModelError):
    """The endpoint does not take the picture. It may answer without one."""


class UnusableAnswer(ModelError):
    """The endpoint works, but its answer was invalid, cut off or withheld."""


class RequestRefused(ModelError):
    """The endpoint does not take the request in this form. It may take a plainer one."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message)
        self.reason = reason
        """In the endpoint's words."""


class Unavailable(ModelError):
    """The endpoint is busy or down. It may take the same request later."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        """The seconds that the endpoint asked us to wait."""
