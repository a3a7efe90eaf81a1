"""Compiles a game's rules to machine code."""


class CannotCompile(Exception):
    """The rules use something that does not compile."""


class Runner:
    def __init__(self, *_: object) -> None:
        raise CannotCompile("the compiler is not built yet")
