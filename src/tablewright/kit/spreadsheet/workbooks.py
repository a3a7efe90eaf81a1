"""XLSX and ODS."""

import io
from datetime import datetime

from tablewright.kit.errors import InputError, quoted
from tablewright.kit.spreadsheet.grid import Grid, make_grid
from tablewright.kit.uploads import Upload


def is_workbook(upload: Upload) -> bool:
    return upload.data.startswith(b"PK\x03\x04")


def read_workbook(upload: Upload) -> list[Grid]:
    """Every sheet that is not hidden."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from tablewright.kit.spreadsheet.survey import survey

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(survey(upload)))
        tabs = {
            tab.name: book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
            for tab in book.sheets_metadata
            if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet
        }
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # damage can show as any error of zip, XML or calamine, or as a Rust panic
        raise InputError(
            f"{quoted(upload.name)} is damaged, or is not an XLSX or ODS workbook. Save it again, or as CSV."
        ) from None
    return [
        make_grid(upload.name, tab, ([_text(value) for value in row] for row in rows))
        for tab, rows in tabs.items()
    ]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows, so a sum of 2.9999999999999996 is 3
    return value.isoformat(" ") if isinstance(value, datetime) else str(value)
