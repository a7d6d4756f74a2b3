"""The one kind of error that users see."""


class Refusal(ValueError):
    """Bad input, with a message that names the cause. Nothing has been saved.

    A page shows the message; a command prints it and exits 2.
    """
