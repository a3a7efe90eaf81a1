"""Lists to roll on, read from spreadsheets, Markdown or Foundry's JSON.

>>> from tablewright.kit import Upload
>>> table = read_roll_table(Upload("sky.md", b"# Sky (d6)\\n1-4 Fog\\n5-6 Sleet"))
>>> table.name, str(table.die), table.entry_for(5).text
('Sky', 'd6', 'Sleet')
"""

from tablewright.kit.roll_tables.model import Die, Entry, RollTable
from tablewright.kit.roll_tables.reader import read_roll_table

__all__ = ["Die", "Entry", "RollTable", "read_roll_table"]
