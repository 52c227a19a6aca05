"""Reading and clicking the app's tables."""

from PySide6.QtCore import QPoint, Qt


def click_row(user, grid, row, modifier=Qt.KeyboardModifier.NoModifier):
    index = grid.table_model.index(row, 0)
    grid.scrollTo(index)
    user.click(grid.viewport(), grid.visualRect(index).center(), modifier)


def titles(listing):
    return [heading.title for heading in listing.table_model.headings]


def sort_by(user, listing, title):
    header = listing.horizontalHeader()
    left = header.sectionViewportPosition(titles(listing).index(title))
    user.click(header.viewport(), QPoint(left + 12, 8))


def texts(listing, title):
    return [item.cells[titles(listing).index(title)].text for item in listing.items]
