"""Tables as people save them, and written back in the same form with only some cells changed."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

from cardkit import files
from cardkit.errors import CardkitError
from cardkit.inputs import one_line

MAX_BYTES = 20_000_000
MAX_UNPACKED = 100_000_000  # of a workbook
MAX_ROWS = 50_000
MAX_COLUMNS = 2_000
MAX_CELLS = 2_000_000
TITLE_ROWS = 50  # how far down the headings may be
QUOTED = r' *"((?:[^"]++|"")*+)" *'
Rows = list[list[str]]
Value = str | Decimal


def heading_key(text: str) -> str:
    """A heading without its letter case, spacing or punctuation.

    >>> heading_key(" E-mail_Address ")
    'emailaddress'
    """
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def unquoted(text: str) -> str:
    """A cell without stray spaces, or the signs that tell a spreadsheet it is text."""
    text = one_line(unicodedata.normalize("NFC", text))
    return re.sub(r"""^="(.*)"$|^'(?=[-+=@\d])""", r"\1", text)


def typed_mark(text: str) -> Decimal | None:
    """A mark, with a decimal point or a decimal comma; None for anything else, even 1/2."""
    text = unquoted(text).translate(str.maketrans(",，．−", "...-"))
    form = r"[-+]?(\d{1,9}(\.\d{0,20})?|\.\d{1,20})([eE][-+]?0?\d)?"
    return Decimal(text) if re.fullmatch(form, text) else None


def as_text(text: str) -> str:
    """Someone's text, in a form that no spreadsheet will run as a formula.

    >>> as_text("=1+1")
    "'=1+1"
    """
    text = one_line(text)
    return "'" + text if text.startswith(tuple("=+-@＝＋－＠")) else text


def new_csv(rows: Iterable[Sequence[Value]]) -> bytes:
    """A new table. Excel needs the byte-order mark to see that it is UTF-8."""
    text = io.StringIO()
    # Quoting all text keeps it in one cell even where a spreadsheet splits at semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


@dataclass
class Sheet:
    """One table. Rows and columns count from 0, and rows include any title and empty ones."""

    path: Path
    rows: Rows
    header: int
    form: "_Text | _Workbook" = field(repr=False)

    @property
    def headings(self) -> list[str]:
        return [unquoted(cell) for cell in self.rows[self.header]]

    def body(self) -> Iterator[int]:
        """The rows below the headings that hold something, other than the headings again."""
        headings = [heading_key(cell) for cell in self.rows[self.header][:3]]
        for row in range(self.header + 1, len(self.rows)):
            cells = self.rows[row]
            if any(map(unquoted, cells)) and [heading_key(cell) for cell in cells[:3]] != headings:
                yield row

    def cell(self, row: int, column: int | None) -> str:
        cells = self.rows[row]
        return unquoted(cells[column]) if column is not None and column < len(cells) else ""

    def column(self, *keys: str) -> int | None:
        """The column with the first of these heading keys that the table has."""
        have = [heading_key(heading) for heading in self.headings]
        for key in keys:
            found = [column for column, other in enumerate(have) if other == key]
            if len({tuple(self.cell(row, c) for row in self.body()) for c in found}) > 1:
                raise CardkitError(
                    f"{self.path} has two columns called {self.headings[found[0]]!r}. "
                    "Rename or delete one."
                )
            if found:
                return found[0]
        return None

    def place(self, row: int) -> str:
        return f"{self.path}, row {row + 1}"

    def changed(self, cells: Mapping[tuple[int, int], Value]) -> bytes:
        """The file with new values at some (row, column), which may lie past its end."""
        return self.form.changed(cells)


def read(path: files.FilePath, known: Callable[[str], bool], wanted: str) -> Sheet:
    """The table in a text file or workbook. Its header is a row with `known` heading keys.

    `wanted` names the headings for the message when there are none.
    """
    path = Path(path).expanduser()
    data = files.read_bytes(path, MAX_BYTES)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise CardkitError(
            f"{path} is an old or password-protected workbook, or a PDF. Save it as CSV or xlsx."
        )

    def header(rows: Iterable[list[str]]) -> tuple[int, int]:
        """How many known headings the header has, and which row it is.

        A title is narrower than the header, and a student's "Student, First" comes after it.
        """
        candidates = []
        for number, row in enumerate(islice(rows, TITLE_ROWS)):
            filled = [(n, heading_key(c)) for n, c in enumerate(row[:MAX_COLUMNS]) if c.strip()]
            if score := sum(known(key) for _, key in filled):
                plainly = score == len(filled) > 1 or score > 2
                candidates.append((plainly, filled[-1][0], -number, score))
        *_, above, score = max(candidates, default=(False, 0, 0, 0))
        return score, -above

    form: _Text | _Workbook
    if data.startswith(b"PK\3\4"):
        tabs = _tabs(path, data)
        best = max((header(rows)[0] for rows in tabs.values()), default=0)
        names = [name for name, rows in tabs.items() if header(rows)[0] == best]
        if best and any(tabs[name] != tabs[names[0]] for name in names):
            raise CardkitError(
                f"{path} has such a table on both {names[0]!r} and {names[-1]!r}. "
                "Save the one that you mean as a file of its own."
            )
        form, rows = _Workbook(data, names[0] if names else ""), tabs[names[0]] if names else []
    else:
        # With one column there is no telling, and a tab is least likely to split a name.
        text, encoding = files.decoded(data, path)
        readings = (_Text(text, encoding, separator) for separator in "\t,;|:")
        form = max(readings, key=lambda reading: header(reading.rows())[0])
        rows = _limited(path, form.rows())
    score, top = header(rows)
    if not score:
        cause = "has no row of headings" if any(map(any, rows)) else "is empty"
        raise CardkitError(f"{path} {cause}. It needs a row that names its columns: {wanted}.")
    sheet = Sheet(path, rows, top, form)
    if isinstance(form, _Text):
        form.check(sheet)
    return sheet


def _limited(path: Path, rows: Iterable[list[str]]) -> Rows:
    kept, cells = [], 0
    for row in rows:
        kept.append(row)
        cells += len(row)
        if len(kept) > MAX_ROWS or len(row) > MAX_COLUMNS or cells > MAX_CELLS:
            raise CardkitError(
                f"{path} is over the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns or "
                f"{MAX_CELLS:,} cells. Save only the part that you need."
            )
    return kept


@dataclass
class _Text:
    """Separated text. Unlike the csv module, this keeps each cell's own quotes and line ending."""

    text: str
    encoding: str
    separator: str

    def records(self) -> Iterator[tuple[list[str], str]]:
        """Each row's cells as they stand in the file, and its line ending."""
        sign = re.escape(self.separator)
        cells = []
        for found in re.finditer(
            rf"(?P<cell>{QUOTED}|[^{sign}\r\n]*+)(?P<end>{sign}|\r*\n|\r|\Z)", self.text
        ):
            cells.append(found["cell"])
            if found["end"] != self.separator or len(cells) > MAX_COLUMNS:
                if found["end"] or cells != [""]:
                    yield cells, found["end"]
                cells = []

    def rows(self) -> Iterator[list[str]]:
        quoted = re.compile(QUOTED).fullmatch
        for cells, _ in self.records():
            yield [q[1].replace('""', '"') if (q := quoted(cell)) else cell for cell in cells]

    def check(self, sheet: Sheet) -> None:
        """Refuse rows whose cells may have slid into the wrong columns."""
        width = len(sheet.headings)
        for row, (cells, _) in enumerate(self.records()):
            if row <= sheet.header:
                continue
            if any(c.lstrip().startswith('"') and c.count('"') % 2 for c in cells):
                raise CardkitError(
                    f"{sheet.place(row)} opens a quotation mark and does not close it. "
                    "Close it or, if the file was cut off, save it again."
                )
            if any(map(unquoted, sheet.rows[row][width:])):
                raise CardkitError(
                    f"{sheet.place(row)} has more cells than there are headings. Put quotes "
                    f"around any cell that holds {self.separator!r}, or add the missing heading."
                )

    def changed(self, cells: Mapping[tuple[int, int], Value]) -> bytes:
        records = list(self.records())
        ending = records[0][1] or "\r\n"
        numbers = [n for row in self.rows() for n in row if re.fullmatch(r"\d+[.,]\d\d?", n)]
        # Every importer takes a decimal point, so a comma is used only where the file has them.
        comma = sum("," in n for n in numbers) * 2 > len(numbers)
        for (row, column), value in cells.items():
            while row >= len(records):
                records[-1] = records[-1][0], records[-1][1] or ending
                records.append(([], ending))
            raw = records[row][0]
            raw += [""] * (column + 1 - len(raw))
            if isinstance(value, str):
                text = as_text(value)
            else:
                text = f"{value:f}".replace(".", "," if comma else ".")
            if isinstance(value, str) or self.separator in text or raw[column].startswith('"'):
                text = '"' + text.replace('"', '""') + '"'
            raw[column] = text
        text = "".join(self.separator.join(raw) + end for raw, end in records)
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig")


@dataclass
class _Workbook:
    data: bytes
    tab: str

    def changed(self, cells: Mapping[tuple[int, int], Value]) -> bytes:
        book = _open(self.data)
        for (row, column), value in cells.items():
            new = as_text(value) if isinstance(value, str) else float(value)
            book[self.tab].cell(row + 1, column + 1).value = new
        book.save(saved := io.BytesIO())
        return saved.getvalue()


def _open(data: bytes, **how: bool) -> Any:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        return load_workbook(io.BytesIO(data), **how)


def _tabs(path: Path, data: bytes) -> dict[str, Rows]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise CardkitError(f"{path} unpacks to over {MAX_UNPACKED:,} bytes. Save as CSV.")
        tabs = {}
        for tab in _open(data, read_only=True, data_only=True).worksheets:
            if tab.sheet_state == "visible":
                tab.reset_dimensions()  # some programs record the wrong size
                tabs[tab.title] = _limited(path, ([_shown(c) for c in row] for row in tab.rows))
        return tabs
    except CardkitError:
        raise
    except Exception:  # openpyxl has no one error for a damaged file
        raise CardkitError(
            f"{path} is not an xlsx workbook, or is damaged. Save it again as CSV or xlsx."
        ) from None


def _shown(cell: Any) -> str:
    """A workbook's cell as its owner sees it, with the zeros that a format such as 00000 adds."""
    value = cell.value
    if type(value) in (int, float) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)
