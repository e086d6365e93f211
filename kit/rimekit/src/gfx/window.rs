//! The window plane, which holds all text. It is drawn in RAM, and changed rows are sent on.

use super::{
    Cell, Font, Plane, SCREEN_COLUMNS, SCREEN_ROWS, Spot, Transfers, transfers::Shape,
    vram::ROW_BYTES,
};

type Row = [Cell; SCREEN_COLUMNS as usize];

/// The window's 40 x 28 cells. What falls outside is cut off.
#[derive(Debug)]
pub struct Window {
    rows: [Row; SCREEN_ROWS as usize],
    /// One bit for each row that video memory does not have yet.
    unsent: u32,
}

impl Default for Window {
    fn default() -> Self {
        Self { rows: [[Cell::BLANK; _]; _], unsent: 0 }
    }
}

impl Window {
    /// Writes cells rightwards from `at`, and returns the spot after them.
    #[inline]
    pub fn put(&mut self, at: Spot, cells: impl IntoIterator<Item = Cell>) -> Spot {
        let Some(row) = self.rows.get_mut(usize::from(at.row)) else { return at };
        self.unsent |= 1 << at.row;
        let mut free = row.get_mut(usize::from(at.column)..).unwrap_or_default().iter_mut();
        for cell in cells {
            let Some(place) = free.next() else { break };
            *place = cell;
        }
        Spot { column: at.column.max(SCREEN_COLUMNS - free.len() as u8), ..at }
    }

    /// Writes ASCII text, and returns the spot after it.
    pub fn print(&mut self, at: Spot, font: &Font, text: impl AsRef<[u8]>) -> Spot {
        self.print_bytes(at, font, text.as_ref())
    }

    #[inline(never)]
    fn print_bytes(&mut self, at: Spot, font: &Font, text: &[u8]) -> Spot {
        self.put(at, text.iter().map(|&ascii| font.glyph(ascii)))
    }

    /// Fills a rectangle.
    #[inline(never)]
    pub fn fill(&mut self, at: Spot, columns: u8, rows: u8, cell: Cell) {
        for row in at.row..at.row.saturating_add(rows) {
            let Some(cells) = self.rows.get_mut(usize::from(row)) else { return };
            let rest = cells.get_mut(usize::from(at.column)..).unwrap_or_default();
            let length = rest.len().min(columns.into());
            rest[..length].fill(cell);
            self.unsent |= 1 << row;
        }
    }

    /// Its cells, as they have been drawn.
    pub const fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Makes every cell blank.
    pub fn clear(&mut self) {
        let mut bit = 1;
        for row in &mut self.rows {
            // Sending a row costs more than looking at it.
            if row.iter().any(|&cell| cell != Cell::BLANK) {
                row.fill(Cell::BLANK);
                self.unsent |= bit;
            }
            bit <<= 1;
        }
    }

    #[inline]
    pub(super) fn is_sent(&self) -> bool {
        self.unsent == 0
    }

    /// Queues the changed rows that the budget has room for.
    #[inline(never)]
    pub(super) fn send(&mut self, transfers: &mut Transfers) {
        let (mut row, mut ahead) = (0, self.unsent);
        while ahead != 0 {
            let first = row;
            while ahead & 1 != 0 {
                (row, ahead) = (row + 1, ahead >> 1);
            }
            // Neighbouring rows share a transfer, since starting one costs more than a row does.
            if let Some(cells) = self.rows.get(usize::from(first)).filter(|_| row != first) {
                let shape = Shape {
                    runs: row - first,
                    stride: ROW_BYTES.into(),
                    ..Shape::line(SCREEN_COLUMNS.into())
                };
                if !transfers.push(cells.as_ptr(), Plane::Window.at(Spot::new(0, first)), shape) {
                    return;
                }
                self.unsent &= u32::MAX << row;
            }
            (row, ahead) = (row + 1, ahead >> 1);
        }
    }
}
