"""A problem is a fault that the player can put right. Its message names the cause and the fix."""


class Problem(Exception):
    exit_status = 1


class UsageProblem(Problem):
    """A flag or a setting is wrong."""

    exit_status = 2


class FileProblem(Problem):
    """A file cannot be read, written or used."""

    fault = "saving"  # On the page, a player is given this line of the table `fault` instead.


class AudioProblem(Problem):
    """A device, or a system library that sound needs, is missing or has failed."""


class LibraryProblem(AudioProblem):
    """A library will not load."""
