"""What bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. Each problem is a sentence that names its cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class InputWarning(UserWarning):
    """Part of the input was passed over, and the rest was used."""
