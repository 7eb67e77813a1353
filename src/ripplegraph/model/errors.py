"""Every failure that a caller can meet. A message names the cause and the remedy."""


class Error(Exception):
    """The base of all Ripplegraph errors."""


class InvalidInputError(Error):
    """An argument, setting or file cannot be used as given."""


class NotFoundError(Error):
    """Nothing has the given name or id."""


class AmbiguousError(Error):
    """Several entities have the given name."""


class AccessDeniedError(Error):
    """A server does not let this caller do that."""


class StoreError(Error):
    """The database cannot be opened, read or written."""


class BusyError(StoreError):
    """Another write kept this one waiting for too long."""


class UnreachableError(StoreError):
    """The server or its database gave no answer. Nothing was stored, so try again."""


class ConnectionLostError(UnreachableError):
    """The server or its database went away during a transaction, which was not stored."""


class UncertainCommitError(StoreError):
    """The server or its database went away unheard, so the write may or may not be stored."""


class DamagedError(StoreError):
    """The database's bytes are not what was written."""


class NewerFormatError(StoreError):
    """A later version of Ripplegraph wrote the store."""


class ModelUnavailableError(Error):
    """A model cannot be fetched, loaded or run."""
