"""What krida raises."""

from collections.abc import Sequence
from typing import Any


class Error(ValueError):
    """A mistake in a description, a move or a request.

    Attributes:
        diagnostics: All that was found, errors first, each as the program's JSON has it.
        code: The kind of the first, such as `unknown-ludeme`. `krida.explain` tells more.
        file, line, column: Its place, if it has one.
        report: All of them as the program shows them, with the text at fault underlined.
    """

    __module__ = "krida"

    def __init__(self, message: str, diagnostics: Sequence[dict[str, Any]], report: str) -> None:
        super().__init__(message, diagnostics, report)
        first = diagnostics[0]
        self.diagnostics = list(diagnostics)
        self.code: str = first["code"]
        self.file: str | None = first["file"]
        self.line: int | None = first["line"]
        self.column: int | None = first["column"]
        self.report = report
        # A traceback ends with these.
        self.__notes__ = [report] if self.line else []

    def __str__(self) -> str:
        advice = self.diagnostics[0]["help"]
        return f"{self.args[0]}\n{advice}" if advice else str(self.args[0])
