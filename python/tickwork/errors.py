"""The exceptions that the engine raises."""


class Error(Exception):
    """The base of every exception of the engine's."""


class ArgumentError(Error, ValueError):
    """A senseless value was passed in."""


class NotFoundError(Error, ValueError, LookupError):
    """There is no such file or name. The message offers the nearest name."""


class DataError(Error, ValueError):
    """A file's content is wrong, or uses something that the engine refuses."""


class StateError(Error, RuntimeError):
    """The call is not allowed at this moment, or from this thread."""


class LimitError(Error):
    """A pool is full, or input is past a stated limit. The message names the limit."""


class StaleEntityError(Error):
    """The entity was destroyed, or born after the snapshot that has been restored."""


class FileError(Error, OSError):
    """The system could not read or write a file."""


class DeviceError(Error):
    """A window, a GPU or a sound device failed."""


class DivergedError(Error):
    """A replay's hashes differ from the run's."""
