"""Discord's documented limits."""

MESSAGE = 2000
EMBEDS = 6000  # all the text of a message's embeds
TITLE = 256
DESCRIPTION = 4096
FIELD = 1024
FIELDS = 25

OPTIONS = 25  # of a command; also its subcommands, and an option's choices
HELP = 100  # a command's or an option's description
COMMAND = 8000  # the names, descriptions and choices of a command and all its subcommands
COMMANDS = 100

ROWS = 5
BUTTONS = 5  # in a row
BUTTON_LABEL = 80
MENU = 25
MENU_LABEL = 100

FREELY_EDITED = 3600  # seconds: edits to an older message are rationed (error 30046)
UPLOAD = 8 * 2**20  # under what any server allows


def length(text: str) -> int:
    """The most that Discord may count `text` as: an emoji can be two.

    >>> length("🎲!")
    3
    """
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """
    >>> clip("Troll Battle", 6), clip("Troll", 6)
    ('Troll…', 'Troll')
    """
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"
